/* Runs a script with the Python in the folder "runtime" beside this program.
 *
 * Python runs inside this process, so the taskbar shows our name and icon. The compiler's command line defines
 * PYTHON (the library) and SCRIPT, both as wide strings.
 */
#include <stdio.h>
#include <stdlib.h>
#include <wchar.h>
#include <windows.h>

#define LONGEST_PATH 32768

static wchar_t runtime[LONGEST_PATH], library[LONGEST_PATH], script[LONGEST_PATH];

static int fail(void)
{
    const wchar_t *message = L"Armor Workshop cannot load its runtime folder. Extract the whole zip file first "
                             L"(right-click it, Extract All), then start the program from the new folder.";
    if (GetConsoleWindow())
        fwprintf(stderr, L"%ls\n", message);
    else
        MessageBoxW(NULL, message, L"Armor Workshop", MB_ICONERROR);
    return 2;
}

int wmain(int count, wchar_t **given)
{
    /* The margin leaves room for the names that are added below. */
    GetModuleFileNameW(NULL, runtime, LONGEST_PATH - MAX_PATH);
    wchar_t *name = wcsrchr(runtime, L'\\');
    if (!name)
        return fail();
    wcscpy(name, L"\\runtime\\");
    wcscat(wcscpy(library, runtime), PYTHON);
    wcscat(wcscpy(script, runtime), SCRIPT);

    SetDllDirectoryW(runtime);
    HMODULE python = LoadLibraryExW(library, NULL, LOAD_WITH_ALTERED_SEARCH_PATH);
    int (*run)(int, wchar_t **) = python ? (void *)GetProcAddress(python, "Py_Main") : NULL;
    wchar_t **arguments = calloc(count + 2, sizeof *arguments);
    if (!run || !arguments)
        return fail();
    arguments[0] = given[0];
    arguments[1] = script;
    for (int index = 1; index < count; index++)
        arguments[index + 1] = given[index];
    return run(count + 1, arguments);
}
