#include "runtime/app/network_options.h"

#include "device/net/service.h"

static bool has(const itg_arguments *arguments, const char *option) {
    return itg_option_value(arguments, option) != NULL;
}

static bool check_company(const itg_arguments *arguments, itg_error *error) {
    static const char *const for_hosts[] = {"--players", "--bind"};
    static const char *const for_nobody[] = {"--edit",   "--replay", "--speed",     "--hashes",
                                             "--frames", "--video",  "--sound-file"};
    const char *way = has(arguments, "--join") ? "--join" : has(arguments, "--host") ? "--host" : NULL;

    for (int i = 0; i < ITG_COUNT(for_hosts); i++)
        if (has(arguments, for_hosts[i]) && !has(arguments, "--host"))
            return itg_fail(error, "%s needs --host", for_hosts[i]);
    for (int i = 0; way && i < ITG_COUNT(for_nobody); i++)
        if (has(arguments, for_nobody[i]))
            return itg_fail(error, "%s cannot go with %s", for_nobody[i], way);
    if (has(arguments, "--host") && has(arguments, "--join"))
        return itg_fail(error, "--host cannot go with --join");
    return way || !has(arguments, "--password") || itg_fail(error, "--password needs --host or --join");
}

bool itg_read_network_options(const itg_arguments *arguments, itg_network_def *def, itg_error *error) {
    int64_t port = 0, players = has(arguments, "--host") ? 2 : 0;
    if (!check_company(arguments, error) || !itg_option_whole(arguments, "--host", 0, UINT16_MAX, &port, error) ||
        !itg_option_whole(arguments, "--players", 2, ITG_MAX_PLAYERS, &players, error))
        return false;

    *def = (itg_network_def){.address = itg_option_value(arguments, "--join"),
                             .password = itg_option_value(arguments, "--password"),
                             .port = (int)port,
                             .players = (int)players,
                             .bind = itg_option_value(arguments, "--bind")};
    return !def->address || itg_address_parse(def->address, &(itg_address){0}, error) || itg_fail_in(error, "--join");
}
