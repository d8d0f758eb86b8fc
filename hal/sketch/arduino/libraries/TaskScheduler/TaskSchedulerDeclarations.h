#include "TaskScheduler.h"
