/* Plays a game's folder, with no editor or other tools. */
#include "integral/integral.h"

int main(int argument_count, char **arguments) {
    return itg_main(argument_count, arguments, NULL);
}
