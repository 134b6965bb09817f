/* What is the same for every rule. */
#ifndef RULE_ADD /* a product that ends in a chain has it twice */
#define RULE_ADD 0
#define RULE_MULT 1
#define RULE_UNION 2
#define RULE_MAP2 3
#define RULE_WRITE 4

enum { WHERE_BOTH, WHERE_EITHER, EVERYWHERE };

typedef struct {
    global const void *first_scalar, *second_scalar;
    bool keeps_admitted, keeps_shut_out;
    global uchar *exchange;
    ulong capacity;
    global Status *status;
} Rule;

#define RULE_PARAMETERS                                                                                                \
    IN(uchar)                                                                                                          \
    first_scalar, IN(uchar) second_scalar, uint keeps_admitted, uint keeps_shut_out, global uchar *exchange,           \
        ulong exchange_capacity, global Status *status
#define THE_RULE                                                                                                       \
    ((Rule){first_scalar, second_scalar, keeps_admitted != 0, keeps_shut_out != 0, exchange, exchange_capacity, status})
#endif
