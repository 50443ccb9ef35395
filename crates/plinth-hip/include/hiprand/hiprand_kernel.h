// A name for part of <hiprand/hiprand.h>.
#pragma once

#include <hiprand/hiprand.h>
