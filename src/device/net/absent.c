/* For targets with no network: no transport can be made, so no password is ever asked for. */
#include "device/net/password.h"
#include "device/net/target.h"
#include "device/net/transport.h"

#if !ITG_HAS_NETWORK
bool itg_transport_available(void) {
    return false;
}

itg_transport *itg_transport_listen(const char *address, int port, itg_error *error) {
    (void)address, (void)port;
    itg_error_set(error, "network play is not on this target; it needs the Linux build");
    return NULL;
}

itg_transport *itg_transport_dial(const char *host, int port, itg_error *error) {
    return itg_transport_listen(host, port, error);
}

itg_secret itg_secret_random(void) {
    return (itg_secret){0};
}

bool itg_password_key(const char *password, itg_secret salt, itg_secret *key) {
    (void)password;
    *key = salt;
    return false;
}

itg_secret itg_password_proof(itg_secret key, itg_secret challenge) {
    (void)key;
    return challenge;
}

bool itg_password_proven(itg_secret key, itg_secret challenge, itg_secret proof) {
    (void)key, (void)challenge, (void)proof;
    return false;
}
#endif
