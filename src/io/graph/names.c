/* A hash table in shards. A thread groups its block's names by shard, so that it takes each lock once, and can fetch
 * the next slots while it compares. */
#include "io/graph/names.h"

#include "io/graph/name_sort.h"

#include <iconv.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { SHARD_BITS = 6, SHARDS = 1 << SHARD_BITS, OFFSET_BITS = 40, FIRST_SLOTS = 16, LOOK_AHEAD = 8 };

/* A slot has the high bits of a hash, and the offset of a name in `text`; or it is 0. Before each name is its number in
 * the shard, and after it a zero. */
typedef struct {
    _Alignas(64) pthread_mutex_t lock;
    uint64_t *slots;
    size_t mask;
    uint32_t count;
    Text *text;
} Shard;

struct Names {
    Shard shards[SHARDS];
};

typedef struct {
    uint64_t hash;
    const char *text;
    uint32_t length, end; /* `end` counts the batch's sources and targets alternately */
} Mention;

static void names_free(void *resource) {
    Names *names = resource;
    for (size_t i = 0; i < SHARDS; i++) {
        pthread_mutex_destroy(&names->shards[i].lock);
        free(names->shards[i].slots);
    }
    free(names);
}

GrB_Info names_new(Scope *scope, Names **result) {
    Names *names = aligned_alloc(_Alignof(Names), sizeof *names);
    if (!names) return OUT_OF_HOST_MEMORY();
    memset(names, 0, sizeof *names);
    for (size_t i = 0; i < SHARDS; i++) pthread_mutex_init(&names->shards[i].lock, NULL);
    TRY(scope_defer(scope, names_free, names));
    for (Shard *shard = names->shards; shard < names->shards + SHARDS; shard++) {
        TRY(text_new(scope, &shard->text));
        shard->mask = FIRST_SLOTS - 1;
        shard->slots = calloc(FIRST_SLOTS, sizeof *shard->slots);
        if (!shard->slots) return OUT_OF_HOST_MEMORY();
    }
    *result = names;
    return GrB_SUCCESS;
}

static uint64_t hash_name(const char *text, size_t length) { return hash_bytes(length, text, length); }
static size_t home_of(const Shard *shard, uint64_t hash) { return hash >> SHARD_BITS & shard->mask; }
static const char *name_at(const Shard *shard, uint64_t slot) {
    return shard->text->data + (slot & ((1ULL << OFFSET_BITS) - 1));
}

static uint32_t number_before(const char *name) {
    uint32_t number;
    memcpy(&number, name - sizeof number, sizeof number);
    return number;
}

static const char *first_name(const Shard *shard) { return shard->text->data + sizeof(uint32_t); }
static const char *name_after(const char *name) { return name + strlen(name) + 1 + sizeof(uint32_t); }

static void occupy(Shard *shard, uint64_t hash, const char *name) {
    size_t place = home_of(shard, hash);
    while (shard->slots[place]) place = (place + 1) & shard->mask;
    shard->slots[place] = hash >> OFFSET_BITS << OFFSET_BITS | (uint64_t)(name - shard->text->data);
}

static GrB_Info grow(Shard *shard) {
    uint64_t *slots = calloc(2 * (shard->mask + 1), sizeof *slots);
    if (!slots) return OUT_OF_HOST_MEMORY();
    free(shard->slots);
    shard->slots = slots;
    shard->mask = 2 * shard->mask + 1;
    const char *name = first_name(shard);
    for (uint32_t i = 0; i < shard->count; i++) {
        if (i) name = name_after(name);
        occupy(shard, hash_name(name, strlen(name)), name);
    }
    return GrB_SUCCESS;
}

static GrB_Info check_name(iconv_t decoder, const Mention *name) {
    bool is_ascii = true;
    for (size_t i = 0; i < name->length; i++) {
        const unsigned char c = (unsigned char)name->text[i];
        if (c < ' ' && c != '\t') return BAD("a name has a control character (code %d)", c);
        is_ascii &= c < 0x80;
    }
    char *text = (char *)name->text;
    for (size_t left = is_ascii ? 0 : name->length, before = 0; left > 0 && left != before;) {
        wchar_t decoded[64];
        char *to = (char *)decoded;
        size_t room = sizeof decoded;
        before = left;
        iconv(decoder, &text, &left, &to, &room);
        if (left == before) return BAD("a name is not UTF-8; save the file as UTF-8");
    }
    return GrB_SUCCESS;
}

static GrB_Info find_or_add(Shard *shard, iconv_t decoder, const Mention *name, uint32_t *number) {
    for (size_t place = home_of(shard, name->hash); shard->slots[place]; place = (place + 1) & shard->mask) {
        if ((shard->slots[place] ^ name->hash) >> OFFSET_BITS) continue;
        const char *known = name_at(shard, shard->slots[place]);
        if (known + name->length >= shard->text->data + shard->text->length || known[name->length] ||
            memcmp(known, name->text, name->length) != 0)
            continue;
        *number = number_before(known);
        return GrB_SUCCESS;
    }
    TRY(check_name(decoder, name));
    if (shard->count > shard->mask / 2) TRY(grow(shard));
    *number = shard->count;
    text_append(shard->text, (const char *)number, sizeof *number);
    text_append(shard->text, name->text, name->length);
    text_append(shard->text, "", 1);
    TRY(text_check(shard->text));
    occupy(shard, name->hash, shard->text->data + shard->text->length - name->length - 1);
    shard->count++;
    return GrB_SUCCESS;
}

static GrB_Index *end_of(const Batch *batch, size_t end) { return (end % 2 ? batch->cols : batch->rows) + end / 2; }

static GrB_Info encode_in_shard(Names *names, size_t index, iconv_t decoder, const Mention *mentions, size_t count,
                                Parsed *parsed) {
    Shard *shard = &names->shards[index];
    for (size_t i = 0; i < count; i++) {
        if (i + 2 * LOOK_AHEAD < count)
            __builtin_prefetch(&shard->slots[home_of(shard, mentions[i + 2 * LOOK_AHEAD].hash)]);
        if (i + LOOK_AHEAD < count && shard->count)
            __builtin_prefetch(name_at(shard, shard->slots[home_of(shard, mentions[i + LOOK_AHEAD].hash)]));
        GrB_Index *end = end_of(parsed->batch, mentions[i].end);
        uint32_t number;
        const GrB_Info info = find_or_add(shard, decoder, &mentions[i], &number);
        if (info != GrB_SUCCESS) {
            parsed->lines = 0;
            for (size_t at = 0; at < *end >> 32; at++) parsed->lines += parsed->text[at] == '\n';
            return info;
        }
        *end = (GrB_Index)number << SHARD_BITS | index;
    }
    return GrB_SUCCESS;
}

static GrB_Info mention(Scope *scope, const Parsed *parsed, uint32_t end, Mention *name) {
    const GrB_Index reference = *end_of(parsed->batch, end);
    *name = (Mention){0, parsed->text + (reference >> 32), (uint32_t)reference >> 1, end};
    if (reference & 1) {
        char *plain = scope_array(scope, name->length, 1);
        uint32_t length = 0;
        if (!plain) return GrB_OUT_OF_MEMORY;
        for (size_t i = 0; i < name->length; i += name->text[i] == '"' ? 2 : 1) plain[length++] = name->text[i];
        name->text = plain;
        name->length = length;
    }
    name->hash = hash_name(name->text, name->length);
    return GrB_SUCCESS;
}

/* A stretch at a time, so that its mentions stay in the cache. */
static GrB_Info encode(Scope *scope, Names *names, iconv_t decoder, Parsed *parsed) {
    enum { STRETCH = 1 << 14 };
    const size_t total = 2 * parsed->batch->count;
    Mention *listed = scope_array(scope, 2 * smaller(total, STRETCH), sizeof *listed);
    if (!listed) return GrB_OUT_OF_MEMORY;
    Mention *grouped = listed + smaller(total, STRETCH);
    for (size_t first = 0; first < total; first += STRETCH) {
        const size_t count = smaller(total - first, STRETCH);
        size_t starts[SHARDS + 2] = {0};
        for (size_t i = 0; i < count; i++) {
            TRY(mention(scope, parsed, (uint32_t)(first + i), &listed[i]));
            starts[listed[i].hash % SHARDS + 2]++;
        }
        for (size_t i = 2; i <= SHARDS; i++) starts[i] += starts[i - 1];
        for (size_t i = 0; i < count; i++) grouped[starts[listed[i].hash % SHARDS + 1]++] = listed[i];
        for (size_t turn = 0; turn < SHARDS; turn++) { /* threads begin at different shards, and so seldom meet */
            const size_t index = (turn + listed[count - 1].hash) % SHARDS;
            pthread_mutex_lock(&names->shards[index].lock);
            const GrB_Info info = encode_in_shard(names, index, decoder, grouped + starts[index],
                                                  starts[index + 1] - starts[index], parsed);
            pthread_mutex_unlock(&names->shards[index].lock);
            TRY(info);
        }
    }
    return GrB_SUCCESS;
}

GrB_Info names_encode(Names *names, Parsed *parsed) {
    if (parsed->batch->count == 0) return GrB_SUCCESS;
    iconv_t decoder = iconv_open("WCHAR_T", "UTF-8");
    if ((intptr_t)decoder == -1) return OUT_OF_HOST_MEMORY();
    OPEN_SCOPE(NULL);
    const GrB_Info info = scope_close(&scope, encode(&scope, names, decoder, parsed));
    iconv_close(decoder);
    return info;
}

GrB_Info names_rank(Scope *scope, const Names *names, RankedNames *ranked) {
    size_t bytes = 0;
    *ranked = (RankedNames){0};
    for (const Shard *shard = names->shards; shard < names->shards + SHARDS; shard++) {
        ranked->count += shard->count;
        ranked->codes = larger(ranked->codes, (uint64_t)shard->count << SHARD_BITS);
        bytes += shard->text->length - shard->count * sizeof(uint32_t);
    }
    if (ranked->count == 0) return GrB_SUCCESS;
    CodedName *list = scope_array(scope, ranked->count, sizeof *list);
    ranked->ranks = scope_array(scope, ranked->codes, sizeof *ranked->ranks);
    if (!list || !ranked->ranks) return GrB_OUT_OF_MEMORY;
    for (size_t index = 0, count = 0; index < SHARDS; index++)
        for (uint64_t i = 0; i < names->shards[index].count; i++, count++)
            list[count] = (CodedName){i ? name_after(list[count - 1].text) : first_name(&names->shards[index]),
                                      i << SHARD_BITS | index};
    TRY(sort_names(scope, &list, ranked->count));

    ranked->names = malloc(ranked->count * sizeof *ranked->names + bytes);
    if (!ranked->names) return OUT_OF_HOST_MEMORY();
    char *text = (char *)(ranked->names + ranked->count);
    for (size_t rank = 0; rank < ranked->count; rank++) {
        if (rank + LOOK_AHEAD < ranked->count) __builtin_prefetch(list[rank + LOOK_AHEAD].text);
        ranked->ranks[list[rank].code] = rank;
        ranked->names[rank] = text;
        text = stpcpy(text, list[rank].text) + 1;
    }
    return GrB_SUCCESS;
}
