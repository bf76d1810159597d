#include "core/base/process.h"

#include "core/base/file.h"
#include "core/base/wide.h"

#include <fcntl.h>
#include <io.h>
#include <shellapi.h>
#include <stdlib.h>

/* ---- Other programs ---- */

/* The other program's C library splits the line again. Backslashes mean something only before a quote. */
static void append_quoted(itg_buffer *line, const char *word) {
    itg_append_text(line, line->count > 0 ? " \"" : "\"");
    for (; *word; word++) {
        char after_backslashes = word[strspn(word, "\\")];
        if (*word == '"' || (*word == '\\' && (after_backslashes == '"' || after_backslashes == '\0')))
            itg_append_text(line, "\\");
        itg_append(line, word, 1);
    }
    itg_append_text(line, "\"");
}

int itg_run_program(const char *const *arguments) {
    itg_buffer line = {0};
    for (; *arguments; arguments++)
        append_quoted(&line, *arguments);
    wchar_t *wide = itg_widen(itg_buffer_text(&line));
    itg_array_free(&line);

    STARTUPINFOW startup = {.cb = sizeof startup};
    PROCESS_INFORMATION process;
    bool started = CreateProcessW(NULL, wide, NULL, NULL, FALSE, CREATE_NO_WINDOW, NULL, NULL, &startup, &process);
    itg_free(wide);
    if (!started)
        return -1;

    DWORD status;
    WaitForSingleObject(process.hProcess, INFINITE);
    bool exited = GetExitCodeProcess(process.hProcess, &status) && status <= INT_MAX;
    CloseHandle(process.hThread);
    CloseHandle(process.hProcess);
    return exited ? (int)status : -1;
}

/* ---- This one ---- */

static UINT console_code_page; /* as it was */
static itg_path unseen_errors; /* where stderr goes if the program was started with nowhere to print */

static void tidy_up(void) {
    fflush(NULL);
    if (console_code_page)
        SetConsoleOutputCP(console_code_page);
    if (unseen_errors.text[0] && fclose(stderr) == 0)
        itg_file_remove(unseen_errors.text, NULL);
}

static bool leads_somewhere(DWORD stream) {
    return GetFileType(GetStdHandle(stream)) != FILE_TYPE_UNKNOWN;
}

/* A game has no console of its own. What is not redirected goes to the one that it was started from, if any. */
static void connect_streams(void) {
    bool has_out = leads_somewhere(STD_OUTPUT_HANDLE), has_errors = leads_somewhere(STD_ERROR_HANDLE);
    bool console = !(has_out && has_errors) && AttachConsole(ATTACH_PARENT_PROCESS);
    if (!has_errors && !console) {
        char name[48];
        snprintf(name, sizeof name, "integral-%lu.log", GetCurrentProcessId());
        unseen_errors = itg_path_join(itg_path_variable("TEMP").text, name);
    }
    if (!has_out)
        _wfreopen(console ? L"CONOUT$" : L"NUL", L"w", stdout);
    if (!has_errors)
        _wfreopen(console ? L"CONOUT$" : itg_widen_path(unseen_errors.text).text, L"w", stderr);

    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    console_code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    atexit(tidy_up);
}

void itg_begin_program(int *argument_count, char ***arguments) {
    connect_streams();

    /* These last as long as the program, and so are not counted as the engine's. */
    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), argument_count);
    *arguments = (char **)calloc((size_t)*argument_count + 1, sizeof **arguments);
    for (int i = 0; *arguments && i < *argument_count; i++) {
        itg_buffer word = {0};
        itg_append_wide(&word, wide[i], -1);
        (*arguments)[i] = _strdup(itg_buffer_text(&word));
        itg_array_free(&word);
    }
    LocalFree((void *)wide);
}

void itg_show_unseen_errors(void) {
    enum { LONGEST = 2000 };
    itg_buffer text = {0};
    fflush(stderr);
    if (unseen_errors.text[0] && itg_file_read(unseen_errors.text, &text, NULL) && text.count > 0) {
        wchar_t *wide = itg_widen(text.items + (text.count > LONGEST ? text.count - LONGEST : 0));
        MessageBoxW(NULL, wide, L"The game has stopped", MB_OK | MB_ICONERROR);
        itg_free(wide);
    }
    itg_array_free(&text);
}

itg_path itg_own_program(void) {
    wchar_t path[ITG_PATH_MAX];
    DWORD length = GetModuleFileNameW(NULL, path, ITG_COUNT(path));
    return length > 0 && length < ITG_COUNT(path) ? itg_narrow_path(path) : (itg_path){""};
}

itg_path itg_path_variable(const char *name) {
    wchar_t *wide = itg_widen(name), value[ITG_PATH_MAX];
    DWORD length = GetEnvironmentVariableW(wide, value, ITG_COUNT(value));
    itg_free(wide);
    return length > 0 && length < ITG_COUNT(value) ? itg_narrow_path(value) : (itg_path){""};
}

int itg_core_count(void) {
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return system.dwNumberOfProcessors > 1 ? (int)system.dwNumberOfProcessors : 1;
}
