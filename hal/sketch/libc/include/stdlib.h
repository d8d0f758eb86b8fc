/* See math.h. */
#ifndef SKETCH_STDLIB_H
#define SKETCH_STDLIB_H

#include <stddef.h>

#define RAND_MAX 0x7FFFFFFF

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    int quot, rem;
} div_t;

__attribute__((noreturn)) void abort(void);
__attribute__((noreturn)) void exit(int);
int(abs)(int);
long labs(long);
div_t div(int, int);
int atoi(const char *);
long atol(const char *);
double atof(const char *);
double strtod(const char *, char **);
long strtol(const char *, char **, int);
unsigned long strtoul(const char *, char **, int);
int rand(void);
void srand(unsigned);
void *malloc(size_t);
void *calloc(size_t, size_t);
void *realloc(void *, size_t);
void free(void *);
void qsort(void *, size_t, size_t, int (*)(const void *, const void *));
void *bsearch(const void *, const void *, size_t, size_t, int (*)(const void *, const void *));

#ifdef __cplusplus
}
#endif

#endif
