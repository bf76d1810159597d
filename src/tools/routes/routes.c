#include "core/base/process.h"
#include "tools/routes/search.h"

static bool prepare(itg_search *search, itg_error *error) {
    itg_engine *engine = itg_routes_open(&search->def, error);
    if (!engine)
        return false;
    search->repertoire = itg_repertoire_for(engine->world);
    bool ok = itg_survey_game(&search->survey, engine, error);
    itg_engine_close(engine);

    int threads = itg_mini(search->def.threads > 0 ? search->def.threads : itg_core_count(), ITG_MAX_SCOUTS);
    for (int i = 0; ok && i < threads; i++) {
        itg_scout *scout = itg_scout_new(search, i, error);
        ok = scout != NULL;
        if (ok)
            itg_push(&search->scouts, scout);
        if (ok && i > 0)
            itg_push(&search->workers, itg_worker_new());
    }
    if (ok && !search->def.fresh)
        itg_cache_load(search);
    return ok;
}

static void release(itg_search *search) {
    itg_each (worker, &search->workers)
        itg_worker_free(*worker);
    itg_each (scout, &search->scouts)
        itg_scout_free(*scout);
    itg_each (crash, &search->crashes)
        itg_free(crash->message);
    itg_cache_free(search);
    itg_survey_free(&search->survey);
    itg_repertoire_free(&search->repertoire);
    itg_array_free(&search->workers);
    itg_array_free(&search->scouts);
    itg_array_free(&search->stands);
    itg_array_free(&search->links);
    itg_array_free(&search->names);
    itg_array_free(&search->crashes);
    itg_array_free(&search->proofs);
    itg_array_free(&search->wave);
    itg_array_free(&search->contested);
    itg_array_free(&search->recalled);
    itg_map_free(&search->decided);
    itg_map_free(&search->stand_by_place);
    itg_map_free(&search->visits);
    itg_map_free(&search->tries);
    itg_map_free(&search->tellings);
    itg_map_free(&search->promised);
}

static bool write_report(const char *folder, const json_t *report, itg_error *error) {
    itg_buffer text = {0};
    itg_json_print_file(&text, report, 2);
    bool ok = itg_file_write(itg_path_join(folder, ITG_ROUTES_REPORT).text, text.items, (size_t)text.count, error);
    itg_array_free(&text);
    return ok;
}

json_t *itg_find_routes(itg_routes_def def, itg_error *error) {
    itg_search search = {def};
    bool ok = prepare(&search, error) && itg_folder_make(itg_path_join(def.folder, ITG_ROUTES_FOLDER).text, error) &&
              itg_search_run(&search, error) && itg_cache_save(&search, error);
    ok = ok && (!itg_search_stopped(&search) || itg_fail(error, "the search was stopped"));
    json_t *report = ok ? itg_report_of(&search) : NULL;
    ok = ok && itg_prove_findings(&search, error) && write_report(def.folder, report, error) &&
         (!def.picture || itg_draw_routes(&search, report, def.picture, error));
    release(&search);
    if (!ok)
        json_decref(report);
    return ok ? report : NULL;
}
