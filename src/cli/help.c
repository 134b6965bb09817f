#include "commands.h"

#include <string.h>

void print_overview(FILE *stream) {
    fprintf(stream, "usage: %s COMMAND ...\n\n%s\n\n", program.name, program.purpose);
    for (const Command *command = commands; command->name; command++)
        fprintf(stream, "  %-11s %-16s %s\n", command->name, command->synopsis, command->summary);
    fprintf(stream,
            "\n%s\n`%s COMMAND --help` gives the options. CLGB_CONTEXT names a Context.txt that chooses the device.\n",
            program.inputs, program.name);
}

void print_help(const Command *command) {
    printf("usage: %s %s %s\n\n%s.\n\n%s", program.name, command->name, command->synopsis, command->summary,
           command->details);
    if (strstr(command->options, GRAPH))
        fputs("  --undirected       let each edge lead both ways\n"
              "  --top K            only the K highest, nearest or largest, in that order\n"
              "  --format F         text (the default), csv, json or graphalytics\n"
              "  -o, --output FILE  write the answer to FILE\n",
              stdout);
    if (strstr(command->options, READING))
        fputs("\nWhere a file is not clear by itself:\n"
              "  --columns S,T[,W]  the source, the target and the weight, by heading or by number from 1\n"
              "  --header LINE      the number of the header's line, or none\n"
              "  --separator C      a character, tab or space\n"
              "  --decimal C        . or , and the other may group thousands\n"
              "  --names            read every vertex as a name, even a number\n"
              "  --input-format F   mtx, edges, dimacs or metis\n"
              "  --member NAME      the file in an archive\n",
              stdout);
    printf("\nExample: %s %s\n", program.name, command->example);
}
