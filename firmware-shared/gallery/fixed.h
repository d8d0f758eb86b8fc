/* Each firmware of the gallery has its bug, unless it is built with FIXED as 1. */
#ifndef FIXED
#define FIXED 0
#endif
