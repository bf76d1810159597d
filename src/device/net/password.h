/* Showing that one knows a password without sending it. Both sides stretch it into a key; the host sets a challenge
 * that is never used again, and the guest answers with a proof that only that key gives. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint8_t bytes[32];
} itg_secret;

itg_secret itg_secret_random(void);
/* Slow on purpose. False if there is not the memory for it. */
bool itg_password_key(const char *password, itg_secret salt, itg_secret *key);
itg_secret itg_password_proof(itg_secret key, itg_secret challenge);
bool itg_password_proven(itg_secret key, itg_secret challenge, itg_secret proof);
