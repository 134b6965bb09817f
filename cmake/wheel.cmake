# What goes into the Python package. A wheel holds no links, so each library is one file, under its soname.
set_property(TARGET clgraphblas clgraphblas_suitesparse PROPERTY VERSION)
set_target_properties(clgraphblas_static PROPERTIES EXCLUDE_FROM_ALL ON)
set_target_properties(clgb PROPERTIES INSTALL_RPATH "$<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>/../lib")
install(TARGETS clgb DESTINATION bin)
install(TARGETS clgraphblas clgraphblas_suitesparse LIBRARY DESTINATION lib NAMELINK_SKIP)
