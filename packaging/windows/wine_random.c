/* Stands in for Windows' bcryptprimitives.dll, which Wine 8 lacks and Rust code such as python-calamine needs.
 * Only the copy that is tried under Wine gets it.
 */
#include <windows.h>

#include <ntsecapi.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE bytes, SIZE_T count)
{
    return RtlGenRandom(bytes, (ULONG)count);
}
