#include <stdio.h>
#include <stdlib.h>

#define FAIL(message) (fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, message), exit(1))

/* Unlike assert, it cannot be compiled away. */
#define CHECK(condition)                    \
    do {                                    \
        if (!(condition)) FAIL(#condition); \
    } while (0)

/* For C++. */
#define CHECK_THROWS(expression, expected)     \
    try {                                      \
        (void)(expression);                    \
        FAIL("no error from " #expression);    \
    } catch (const ttt::Error &error) {        \
        CHECK(error.code() == (expected));     \
    }
