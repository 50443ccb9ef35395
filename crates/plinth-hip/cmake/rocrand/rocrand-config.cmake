# find_package(rocrand), which builds name beside hiprand. Only hipRAND's API is there.

include("${CMAKE_CURRENT_LIST_DIR}/../hip/hip-config.cmake")
