/* The program of an exported game, built both with the editor and without. It also plays a game's folder. */
#include "runtime/app/player.h"

#ifdef ITG_WITH_EDITOR
#include "tools/editor/shell.h"
#define EDITOR (&itg_standard_editor)
#else
#define EDITOR NULL
#endif

int main(int argument_count, char **arguments) {
    return itg_player_main(argument_count, arguments, NULL, EDITOR);
}
