#include "device/net/password.h"

#include "device/net/target.h"

#if ITG_HAS_NETWORK
#include <sodium.h>
#include <string.h>

enum { PASSES = 2, MEMORY = 16 << 20 };

_Static_assert(sizeof(itg_secret) >= crypto_pwhash_SALTBYTES, "a secret must do as a salt");
_Static_assert(sizeof(itg_secret) == crypto_auth_BYTES, "a secret must do as a proof");

itg_secret itg_secret_random(void) {
    itg_secret secret;
    randombytes_buf(secret.bytes, sizeof secret.bytes);
    return secret;
}

bool itg_password_key(const char *password, itg_secret salt, itg_secret *key) {
    *key = salt;
    if (sodium_init() < 0)
        return false;
    return !password[0] || crypto_pwhash(key->bytes, sizeof key->bytes, password, strlen(password), salt.bytes, PASSES,
                                         MEMORY, crypto_pwhash_ALG_ARGON2ID13) == 0;
}

itg_secret itg_password_proof(itg_secret key, itg_secret challenge) {
    itg_secret proof;
    crypto_auth(proof.bytes, challenge.bytes, sizeof challenge.bytes, key.bytes);
    return proof;
}

bool itg_password_proven(itg_secret key, itg_secret challenge, itg_secret proof) {
    return crypto_auth_verify(proof.bytes, challenge.bytes, sizeof challenge.bytes, key.bytes) == 0;
}
#endif
