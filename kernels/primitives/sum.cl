/* A fold that starts as nothing, not as an identity. The including file defines the type Summand and the operator add.
 */
typedef struct {
    Summand value;
    uint found; /* rusticl 22 miscompiles a private array of structs that hold a bool */
} Sum;

INLINE Sum join(Sum left, Sum right, global Status *status) {
    if (!right.found) return left;
    return (Sum){left.found ? add(left.value, right.value, (Site){status}) : right.value, true};
}
