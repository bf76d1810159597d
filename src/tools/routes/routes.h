/* Where a player can get to. The search plays the game itself, from snapshots and with real input; docs/routes.md
 * tells how, and what the report holds. */
#pragma once

#include "core/base/json.h"
#include "core/scene/registry.h"

#include <stdatomic.h>

/* Inside a game: the report, the replays and the cache. */
#define ITG_ROUTES_FOLDER ".integral/routes"
#define ITG_ROUTES_REPLAYS ITG_ROUTES_FOLDER "/replays"
#define ITG_ROUTES_REPORT ITG_ROUTES_FOLDER "/report.json"

enum { ITG_ROUTES_FORMAT = 1, ITG_ROUTES_BUDGET = 20000000, ITG_ROUTES_EFFORT = 3 };

typedef struct {
    const char *phase; /* "searching" or "verifying" */
    int done, total;
    int64_t ticks;
} itg_routes_progress;

typedef struct {
    const char *folder;
    itg_registry *(*registry)(void); /* makes one for each thread */
    int threads;                     /* zero for one a core. The result is the same with any number */
    int64_t budget;                  /* ticks of play, after which the search stops */
    int effort;                      /* rounds of random moves about whatever has not been reached */
    bool fresh;                      /* passes over the cache */
    const char *picture;             /* a PNG to write the map to, or NULL */
    void (*progress)(itg_routes_progress progress, void *context); /* may be NULL */
    void *context;
    const atomic_bool *stop; /* another thread may set it, and the search then fails. May be NULL */
} itg_routes_def;

/* Searches, writes the game's routes folder, and returns the report. NULL if the game cannot be played at all. */
json_t *itg_find_routes(itg_routes_def def, itg_error *error);

/* Appends a report as people read it. */
void itg_print_routes(itg_buffer *out, const json_t *report);
/* Its last line. */
void itg_summarise_routes(itg_buffer *out, const json_t *report);
/* One finding's line of that, without its replay. */
void itg_describe_finding(itg_buffer *out, const json_t *finding);
/* Whether it tells of something that the game's maker should mend. */
bool itg_finding_is_fault(const json_t *finding);

/* Appends a list of abilities. */
void itg_append_names(itg_buffer *out, const json_t *names, const char *between);

/* These two also read a spot of ground. What is missing is "", or the origin. */
const char *itg_finding_text(const json_t *finding, const char *key);
itg_vec3 itg_finding_position(const json_t *finding);
/* By how many abilities it took to get there; or red, if there is no way back. */
itg_color itg_ground_color(const json_t *spot);

typedef ITG_ARRAY(itg_input) itg_route_input;

/* Appends the input of each tick of a finding's route. False if it has none, or one that is malformed. */
bool itg_finding_input(const json_t *finding, itg_route_input *input);
