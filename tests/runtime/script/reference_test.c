#include "runtime/script/reference.h"

#include "core/base/file.h"
#include "runtime/api/standard.h"
#include "support/test.h"

static void check_fresh(const char *path, void (*print)(itg_buffer *out, const itg_registry *registry)) {
    itg_error error;
    itg_buffer wanted = {0}, found = {0};
    itg_registry *registry = itg_standard_registry();
    print(&wanted, registry);
    if (getenv("ITG_REFRESH"))
        assert_ok(itg_file_write(path, wanted.items, (size_t)wanted.count, &error), error);

    bool fresh = itg_file_read(path, &found, NULL) && strcmp(itg_buffer_text(&found), itg_buffer_text(&wanted)) == 0;
    itg_registry_free(registry);
    itg_array_free(&wanted);
    itg_array_free(&found);
    if (!fresh)
        test_fail("%s is stale: run ./dev reference", path);
}

TEST(the_component_stubs_are_fresh) {
    check_fresh("data/lua/components.lua", itg_print_component_stubs);
}

TEST(the_component_reference_is_fresh) {
    check_fresh("docs/components.md", itg_print_component_reference);
}
