// A name for <hip/hip_common.h>, which rocThrust includes.
#pragma once

#include <hip/hip_common.h>
