/* Copies of the World's sections, cut into pages. A page that has not changed is shared with the copy before, so a
 * snapshot of a large level costs only what moved. Released memory is used again, never returned. */
#pragma once

#include "core/scene/world.h"

typedef struct itg_page itg_page;

typedef struct {
    ITG_ARRAY(size_t) sizes; /* one a section */
    ITG_ARRAY(itg_page *) pages;
} itg_paged;

/* A zeroed one is empty. */
typedef struct {
    ITG_ARRAY(itg_page *) slabs;
    ITG_ARRAY(itg_paged) unused;
    itg_page *free;
    size_t bytes_in_use;
} itg_page_pool;

/* `like` may be NULL. */
itg_paged itg_paged_copy(itg_page_pool *pool, const itg_sections *sections, const itg_paged *like);
/* The sections, with no names, point into `bytes`. */
void itg_paged_read(const itg_paged *paged, itg_buffer *bytes, itg_sections *sections);
void itg_paged_release(itg_page_pool *pool, itg_paged *paged);

/* Spares the blobs that any page names. */
void itg_pages_mark(const itg_page_pool *pool, itg_store *store);
/* Release every copy first. */
void itg_pages_free(itg_page_pool *pool);
