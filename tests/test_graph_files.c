/* Graph files as people have them. A graph is written here as its edges, "source>target" or "source>target=weight". */
#include "support/harness.h"

#include <clgraphblas_files.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_EDGES = 16 };

static void print_vertex(FILE *stream, const clgb_Graph *graph, GrB_Index row) {
    if (graph->names)
        fputs(graph->names[row], stream);
    else
        fprintf(stream, graph->is_signed ? "%" PRId64 : "%" PRIu64, graph->numbers ? graph->numbers[row] : row + 1);
}

static void assert_edges_are(const clgb_Graph *graph, bool shows_weights, const char *expected) {
    GrB_Index rows[MOST_EDGES];
    GrB_Index cols[MOST_EDGES];
    double weights[MOST_EDGES];
    GrB_Index count = MOST_EDGES;
    char text[1024] = "";
    FILE *stream = fmemopen(text, sizeof text, "w");
    OK(GrB_Matrix_extractTuples(rows, cols, weights, &count, graph->A));
    for (GrB_Index k = 0; k < count; k++) {
        fputs(k ? "|" : "", stream);
        print_vertex(stream, graph, rows[k]);
        fputc('>', stream);
        print_vertex(stream, graph, cols[k]);
        if (shows_weights || weights[k] != 1) fprintf(stream, "=%g", weights[k]);
    }
    fclose(stream);
    assert_string_equal(text, expected);
}

typedef struct {
    const char *name, *text, *expected;
    const char *note; /* a part of what it tells the user */
    clgb_GraphFile file;
} Case;

static GrB_Info load(const Case *c, clgb_Graph *graph) {
    clgb_GraphFile file = c->file;
    file.input.name = scratch_file(c->name, c->text);
    file.type = GrB_FP64;
    return clgb_Graph_load(graph, &file);
}

static void assert_reads(Case c) {
    clgb_Graph graph;
    OK(load(&c, &graph));
    assert_edges_are(&graph, graph.has_weights && !c.file.ignores_weights, c.expected);
    if (c.note && !strstr(graph.notes, c.note)) fail_msg("\"%s\" is not in: %s", c.note, graph.notes);
    clgb_Graph_free(&graph);
}
#define READS(...) assert_reads((Case){.name = __VA_ARGS__})

static void assert_refused(const char *name, const char *text, const char *const *phrases) {
    clgb_Graph graph;
    assert_int_equal(load(&(Case){.name = name, .text = text}, &graph), GrB_INVALID_VALUE);
    assert_message_has(phrases);
    assert_null(graph.A);
}
#define REFUSED(name, text, ...) assert_refused(name, text, (const char *[]){name, __VA_ARGS__, NULL})

TEST(vertices_may_be_names) {
    READS("g.txt", "oak elm\nelm ash\n", "elm>ash|oak>elm");
    READS("g.csv", "from,to\n\"Lee, A\",Zoë\n Zoë ,\"say \"\"hi\"\"\"\nNew York,7\n",
          "Lee, A>Zoë|New York>7|Zoë>say \"hi\"");
    READS("g.tsv", "source\ttarget\tweight\nSan José\t東京\t2\n", "San José>東京=2");
    READS("g.csv", "source,target\n#rust,@ann\n", "#rust>@ann");
    READS("g.txt", "007 7\n", "007>7", .file.has_names = true);
    REFUSED("g.csv", "from,to\na,b\nJos\xE9,b\n", "line 3", "UTF-8");
    REFUSED("g.txt", "New York Boston\nBoston Salem Town\n", "line 1", "--columns");
}

TEST(vertices_may_be_any_whole_numbers) {
    READS("g.txt", "18446744073709551615 0\n0 9223372036854775808\n", "0>9223372036854775808|18446744073709551615>0");
    READS("g.txt", "5 -9223372036854775808\n-1 5\n", "-1>5|5>-9223372036854775808");
    READS("g.txt", "1.0 2.000000000000000000e+01 0.5\n2e1 3. 1\n", "1>20=0.5|20>3=1");
    REFUSED("g.txt", "1 2\n1.5 2\n", "line 2", "1.5");
    REFUSED("g.txt", "-1 18446744073709551615\n", "--names");
}

TEST(a_header_says_which_column_is_which) {
    READS("g.csv", "Weight,TARGET,Source\n5,1,2\n", "2>1=5", "source: column 3 \"Source\"");
    READS("g.csv", "when,dst,kind,src\n2020-01-01,1,call,2\n", "2>1", "no weight");
    READS("g.csv", ",u,v,weight\n0,7,8,2\n1,8,9,3\n", "7>8=2|8>9=3");
    READS("g.txt", "\"node1\" \"node2\"\n\"1\" 7 8\n\"2\" 8 9\n", "7>8|8>9");
    READS("g.csv", "Calls in May, by phone\n\nfrom,to,weight\n1,2,3\n", "1>2=3", "line 3");
    READS("g.txt", "# Nodes: 2\n# ToNodeId\tFromNodeId\n1\t2\n", "2>1");
    READS("g.csv", "a,b,c,d\n1,2,3,4\n", "4>2=1", .file.columns = "D,b,1");
    READS("g.txt", "1 2 3 4\n", "3>1", .file.columns = "3,1");
    READS("g.csv", "from,to\na,b\n", "a>b|from>to", .file.header = CLGB_NO_HEADER);
    REFUSED("g.txt", "about 1\t2\n1\t3\n2\t3\n", "line 1");
    REFUSED("g.csv", "a,b,c,d\n1,2,3,4\n", "line 1", "--columns");
    REFUSED("g.csv", "source,Source,target\n1,2,3\n", "line 1", "--columns");
    REFUSED("g.csv", "caller,callee\nann,bob\nbob,cy\n", "line 1", "--header");
}

TEST(weights_are_judged_only_where_they_are_needed) {
    const char *blank = "source,target,weight\n1,2,3\n2,3,\n3,4,n/a\n";
    REFUSED("g.csv", blank, "line 3", "weight");
    READS("g.csv", blank, "1>2|2>3|3>4", .file.ignores_weights = true);
    REFUSED("g.csv", "1,2,\n2,3,4\n3,4,5\n", "line 1", "weight");
}

TEST(semicolons_go_with_decimal_commas) {
    READS("g.csv", "from;to;weight\r\n1;2;0,5\r\n2;3;4\r\n", "1>2=0.5|2>3=4");
    READS("g.csv", "1;2;0.5\n", "1>2=0.5");
    REFUSED("g.csv", "1;2;7\n2;3;1.250\n", "line 2", "--decimal");
    READS("g.csv", "2;3;1.250\n", "2>3=1250", .file.decimal = ',');
    READS("g.txt", "1:2:3\n", "1>2=3", .file.separator = ':');
}

TEST(networkx_writes_dictionaries) {
    READS("g.txt", "1 2 {}\n2 3 {}\n", "1>2|2>3");
    READS("g.txt", "a b {'color': 'dark red', 'weight': 2.5}\nb c {}\n", "a>b=2.5|b>c=1");
}

TEST(konect_says_what_kind_of_graph_it_is) {
    READS("out.g", "% sym unweighted\n% 2 3 3\n1 2 \n2 3 \n", "1>2|2>1|2>3|3>2");
    READS("out.g", "% asym posweighted\n1 2 4 1262304000\n", "1>2=4");
    READS("out.g", "% bip unweighted\n1 1\n2 1\n", "left:1>right:1|left:2>right:1|right:1>left:1|right:1>left:2");
}

TEST(dimacs_and_metis_have_their_own_rules) {
    READS("g.gr", "c roads\np sp 5 2\na 1 4 7\nc more\na 4 2 1\n", "1>4=7|4>2=1", "the 2 with no edge");
    READS("g.col", "p edge 2 1\ne 1 2\n", "1>2|2>1");
    READS("g.graph", "% ring\n4 2\n2 4\n1\n\n1\n", "1>2|1>4|2>1|4>1");
    READS("g.graph", "2 1 011\n9 2 5\n9 1 5\n", "1>2=5|2>1=5");
    REFUSED("g.gr", "p sp 2 3\na 1 2 7\n", "line 1", "promises 3");
    REFUSED("g.gr", "p sp 2 1\na 1 3 7\n", "line 2", "3");
}

TEST(matrix_market_is_read_as_a_graph) {
    const char *array = "%%MatrixMarket matrix array real general\n2 2\n0\n4\n0\n0\n";
    READS("g.mtx", array, "2>1=4");
    READS("g.mtx", array, "1>1=0|1>2=0|2>1=4|2>2=0", .file.is_matrix = true);
    READS("g.mtx", "%%MatrixMarket matrix coordinate pattern general\n2 2 2\n1 2\n1 2\n", "1>2");
}

static GrB_Info give_a_byte(void *state, void *bytes, size_t room, size_t *length) {
    const char **text = state;
    if (**text == '!') return clgb_fail(GrB_INVALID_VALUE, "the line went dead");
    *length = room > 0 && **text;
    memcpy(bytes, *text, *length);
    *text += *length;
    return GrB_SUCCESS;
}

TEST(a_callback_gives_the_bytes) {
    const char *text = "to,from\nb,a\n";
    const clgb_GraphFile file = {.input = {"the stream", give_a_byte, &text, 0}};
    clgb_Graph graph;
    OK(clgb_Graph_load(&graph, &file));
    assert_edges_are(&graph, false, "a>b");
    clgb_Graph_free(&graph);
    text = "1 2\n!";
    assert_int_equal(clgb_Graph_load(&graph, &file), GrB_INVALID_VALUE);
    assert_message_has((const char *[]){"the line went dead", NULL});
}

/* Over several blocks, each of which meets most of the names. */
TEST(many_names_are_shared_between_threads) {
    enum { NAMES = 50021, EDGES = 4 * NAMES, STRIDE = 7919 };
    char *text = allocate(EDGES + 1, 32);
    size_t length = (size_t)sprintf(text, "source,target\n");
    for (uint64_t k = 0; k < EDGES; k++)
        length += (size_t)sprintf(text + length, "n%05" PRIu64 ",n%05" PRIu64 "\n", k * STRIDE % NAMES,
                                  (k * STRIDE + 1 + k / NAMES) % NAMES);
    clgb_Graph graph;
    OK(load(&(Case){.name = "long.csv", .text = text}, &graph));
    GrB_Index *rows = allocate(2 * (size_t)EDGES, sizeof *rows);
    GrB_Index count = EDGES;
    OK(GrB_Matrix_extractTuples_FP64(rows, rows + EDGES, NULL, &count, graph.A));
    assert_int_equal(count, EDGES);
    for (size_t k = 0; k < EDGES; k++) {
        assert_int_equal(strtoull(graph.names[rows[k]] + 1, NULL, 10), k / 4);
        assert_in_range((rows[EDGES + k] + NAMES - rows[k]) % NAMES, 1, 4);
    }
    clgb_Graph_free(&graph);
    free(rows);
    free(text);
}

RUN_TESTS(T(vertices_may_be_names), T(vertices_may_be_any_whole_numbers), T(a_header_says_which_column_is_which),
          T(weights_are_judged_only_where_they_are_needed), T(semicolons_go_with_decimal_commas),
          T(networkx_writes_dictionaries), T(konect_says_what_kind_of_graph_it_is),
          T(dimacs_and_metis_have_their_own_rules), T(matrix_market_is_read_as_a_graph), T(a_callback_gives_the_bytes),
          T(many_names_are_shared_between_threads))
