/* For a build without libarchive: the library opens the file. */
#include "cli.h"

clgb_Input open_input(const char *path, const char *member, clgb_Input *vertex_list) {
    (void)vertex_list;
    if (member) quit(EXIT_USAGE, "this clgb was built without libarchive; unpack %s first", path);
    return (clgb_Input){.name = path};
}

void close_input(clgb_Input input) { (void)input; }
