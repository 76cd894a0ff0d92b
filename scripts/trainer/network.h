// The networks of games/bots/network.py: two hidden layers, with backpropagation and Adam.

enum { LAYERS = 3, WIDEST = 576, WEIGHT_SCALE = 4096 };

// A layer has a row for each of its inputs, and then a row that is its bias.
typedef struct {
    int sizes[LAYERS + 1], starts[LAYERS + 1], steps;
    float *weights, *gradient, *mean, *square;
} Net;

// The inputs of a layer that are not zero.
typedef struct { int count, at[WIDEST + 1]; float x[WIDEST + 1]; } Active;
typedef struct { Active into[LAYERS]; float out[WIDEST]; } Pass;

static float *row_of(const Net *n, int layer, int i) {
    return n->weights + n->starts[layer] + i * n->sizes[layer + 1];
}

static Net new_net(int inputs, int first, int second, int outputs) {
    Net n = {{inputs, first, second, outputs}};
    FOR(l, LAYERS) n.starts[l + 1] = n.starts[l] + (n.sizes[l] + 1) * n.sizes[l + 1];
    int count = (n.starts[LAYERS] + 15) / 16 * 16;
    n.weights = memset(aligned_alloc(64, 4 * count * sizeof(float)), 0, 4 * count * sizeof(float));
    n.gradient = n.weights + count, n.mean = n.gradient + count, n.square = n.mean + count;
    FOR(i, n.starts[LAYERS]) n.weights[i] = (uniform() - .5f) * .3f;
    return n;
}

// Some columns at a time, so that their sums stay in registers.
#define ADD_ROWS(vectors) \
    for (; done + 8 * vectors <= width; done += 8 * vectors) { \
        Vector sums[vectors]; \
        FOR(j, vectors) sums[j] = ((const Vector *)(bias + done))[j]; \
        FOR(k, in->count) FOR(j, vectors) \
            sums[j] += in->x[k] * ((const Vector *)(rows + in->at[k] * width + done))[j]; \
        FOR(j, vectors) ((Vector *)(out + done))[j] = sums[j]; \
    }

static void run_layer(const Net *n, int layer, const Active *in, float *out) {
    typedef float Vector __attribute__((vector_size(32), aligned(4)));
    const float *rows = row_of(n, layer, 0), *bias = row_of(n, layer, n->sizes[layer]);
    int width = n->sizes[layer + 1], done = 0;
    ADD_ROWS(12) ADD_ROWS(8) ADD_ROWS(4)
    for (; done < width; done++) {
        float sum = bias[done];
        FOR(k, in->count) sum += in->x[k] * rows[in->at[k] * width + done];
        out[done] = sum;
    }
}

// Returns the first output.
static float forward(const Net *n, const float *inputs, Pass *p) {
    FOR(l, LAYERS) {
        Active *in = &p->into[l];
        int count = 0;
        if (l) FOR(i, n->sizes[l]) in->at[count] = i, in->x[count] = p->out[i], count += p->out[i] > 0;
        else FOR(i, n->sizes[l]) in->at[count] = i, in->x[count] = inputs[i], count += inputs[i] != 0;
        in->count = count;
        run_layer(n, l, in, p->out);
    }
    return p->out[0];
}

static void add_gradient(const Net *n, const Pass *p, const float *errors) {
    float error[WIDEST], earlier[WIDEST];
    memcpy(error, errors, n->sizes[LAYERS] * sizeof(float));
    for (int l = LAYERS - 1; l >= 0; l--) {
        const Active *in = &p->into[l];
        int width = n->sizes[l + 1];
        float *restrict slopes = n->gradient + n->starts[l];
        memset(earlier, 0, sizeof earlier);
        FOR(j, width) slopes[n->sizes[l] * width + j] += error[j];
        FOR(k, in->count) {
            float *restrict slope = slopes + in->at[k] * width, x = in->x[k], sum = 0;
            const float *restrict row = row_of(n, l, in->at[k]);
            if (l) FOR(j, width) slope[j] += x * error[j], sum += row[j] * error[j];
            else FOR(j, width) slope[j] += x * error[j];
            earlier[in->at[k]] = sum;
        }
        memcpy(error, earlier, sizeof earlier);
    }
}

static void descend(Net *n, int batch, float rate, float decay) {
    float *restrict w = n->weights, *restrict mean = n->mean, *restrict square = n->square;
    float *restrict gradient = n->gradient;
    int count = n->starts[LAYERS];
    n->steps++, rate *= MIN(1, n->steps / 500.f);
    FOR(i, count) {
        float g = gradient[i] / batch;
        gradient[i] = 0, mean[i] += .1f * (g - mean[i]), square[i] += .002f * (g * g - square[i]);
        w[i] -= rate * (mean[i] / (sqrtf(square[i]) + 1e-5f) + decay * w[i]);
    }
}

// Makes `large` give what `small` gives. Its other inputs and neurons have no say at first.
static void grow_from(Net *large, const Net *small) {
    FOR(l, LAYERS) FOR(i, large->sizes[l] + 1) FOR(j, small->sizes[l + 1]) {
        int bias = i == large->sizes[l], from = bias ? small->sizes[l] : i;
        row_of(large, l, i)[j] = bias || i < small->sizes[l] ? row_of(small, l, from)[j] : 0;
    }
}

// Gives a new start to the neurons that fired less than `least` times.
static void revive(Net *n, int fired[LAYERS][WIDEST], int least) {
    for (int l = LAYERS - 1; l; l--) FOR(j, n->sizes[l]) if (fired[l][j] < least) {
        FOR(i, n->sizes[l - 1] + 1) row_of(n, l - 1, i)[j] = (uniform() - .5f) * .3f;
        if (l > 1) row_of(n, l - 1, n->sizes[l - 1])[j] = .1f;
        memset(row_of(n, l, j), 0, n->sizes[l + 1] * sizeof(float));
    }
}

static void write_rows(FILE *file, const char *name, const float *w, int rows, int width) {
    fprintf(file, "\"%s\": [\n", name);
    FOR(i, rows) {
        FOR(j, width) fprintf(file, "%c%ld", j ? ',' : '[', lrintf(w[i * width + j] * WEIGHT_SCALE));
        fputs(i + 1 < rows ? "],\n" : "]\n]", file);
    }
}

static void write_net(FILE *file, const Net *n) {
    static const char *NAMES[] = {"first", "second", "last"};
    FOR(l, LAYERS) {
        fputs(l ? ",\n" : "", file);
        write_rows(file, NAMES[l], row_of(n, l, 0), n->sizes[l] + 1, n->sizes[l + 1]);
    }
}

static void read_numbers(FILE *file, float *w, int count) {
    FOR(i, count) {
        int number;
        if (fscanf(file, "%*[^-0-9]%d", &number) != 1) fputs("Too few weights\n", stderr), exit(1);
        w[i] = (float)number / WEIGHT_SCALE;
    }
}
