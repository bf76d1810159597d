#include "device/net/service.h"

#include "device/net/transport.h"

#include <stdlib.h>
#include <string.h>

bool itg_address_parse(const char *text, itg_address *address, itg_error *error) {
    size_t length = strcspn(text, ":");
    char *end = NULL;
    long port = text[length] ? strtol(text + length + 1, &end, 10) : ITG_DEFAULT_PORT;
    if (length == 0 || length >= sizeof address->host || (end && *end) || port < 1 || port > UINT16_MAX)
        return itg_fail(error, "an address is HOST:PORT, such as 192.168.1.20:%d, not '%.300s'", ITG_DEFAULT_PORT,
                        text);

    *address = (itg_address){.port = (int)port};
    memcpy(address->host, text, length);
    return true;
}

bool itg_network_available(const itg_world *world) {
    return itg_service(world, "network") && itg_transport_available();
}

bool itg_network_open(itg_world *world, itg_network_def def, itg_error *error) {
    const itg_network_service *service = itg_service(world, "network");
    return service ? service->open(service->context, def, error)
                   : itg_fail(error, "only a player's menus can host or join a network game");
}

void itg_network_leave(itg_world *world) {
    const itg_network_service *service = itg_service(world, "network");
    if (service)
        service->leave(service->context);
}

itg_network_status itg_network_status_of(const itg_world *world) {
    const itg_network_service *service = itg_service(world, "network");
    return service ? service->status(service->context) : (itg_network_status){.message = ""};
}
