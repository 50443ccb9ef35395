// Markers for a profiler that HIP no longer has. They do nothing, there as here.
#pragma once

#define HIP_SCOPED_MARKER(name, group)
#define HIP_BEGIN_MARKER(name, group)
#define HIP_END_MARKER()
