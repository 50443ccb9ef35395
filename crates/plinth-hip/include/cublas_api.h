// A name for <cublas_v2.h>.
#pragma once

#include <cublas_v2.h>
