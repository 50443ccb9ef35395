# find_package(hipfft), whose target comes with the runtime.

include("${CMAKE_CURRENT_LIST_DIR}/../hip/hip-config.cmake")
