# find_package(hiprand), whose target comes with the runtime.

include("${CMAKE_CURRENT_LIST_DIR}/../hip/hip-config.cmake")
