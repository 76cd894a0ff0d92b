// The value network of games/bots/network.py, with backpropagation and Adam.

enum { FIRST = 96, SECOND = 32, POINTS_A_UNIT = 20, WEIGHT_SCALE = 4096, BATCH = 256 };

// The last row of each layer is its bias.
typedef struct { float first[INPUTS + 1][FIRST], second[FIRST + 1][SECOND], last[SECOND + 1]; } Net;
typedef struct { float first[FIRST], second[SECOND]; } Activity;
typedef struct { float inputs[INPUTS], target; } Sample;
enum { WEIGHTS = sizeof(Net) / sizeof(float) };
static Net net;

static inline void run_layer(const float *in, int n, const float *rows, int width, float *out) {
    float sums[FIRST];
    int active[INPUTS + FIRST], count = 0;
    FOR(i, n) active[count] = i, count += in[i] != 0;
    FOR(j, width) sums[j] = rows[n * width + j];
    FOR(a, count) FOR(j, width) sums[j] += in[active[a]] * rows[active[a] * width + j];
    FOR(j, width) out[j] = MAX(sums[j], 0);
}

static float forward(const Net *n, const float *inputs, Activity *a) {
    run_layer(inputs, INPUTS, *n->first, FIRST, a->first);
    run_layer(a->first, FIRST, *n->second, SECOND, a->second);
    float sum = n->last[SECOND];
    FOR(j, SECOND) sum += a->second[j] * n->last[j];
    return sum * POINTS_A_UNIT;
}

static void add_gradient(const float *inputs, float target, Net *restrict g) {
    Activity a;
    float error = (forward(&net, inputs, &a) - target) / POINTS_A_UNIT, second[SECOND];
    float first[FIRST] = {0};
    int active[INPUTS + FIRST], count = 0;
    g->last[SECOND] += error;
    FOR(j, SECOND) {
        g->last[j] += error * a.second[j];
        g->second[FIRST][j] += second[j] = a.second[j] > 0 ? error * net.last[j] : 0;
    }
    FOR(i, FIRST) active[count] = i, count += a.first[i] > 0;
    FOR(k, count) {
        int i = active[k];
        float sum = 0;
        FOR(j, SECOND) g->second[i][j] += a.first[i] * second[j], sum += net.second[i][j] * second[j];
        first[i] = sum;
    }
    count = 0;
    FOR(i, INPUTS) active[count] = i, count += inputs[i] != 0;
    FOR(j, FIRST) g->first[INPUTS][j] += first[j];
    FOR(k, count) FOR(j, FIRST) g->first[active[k]][j] += inputs[active[k]] * first[j];
}

static void descend(const Net *gradient, float rate) {
    static float mean[WEIGHTS], square[WEIGHTS];
    float *w = (float *)&net;
    FOR(i, WEIGHTS) {
        float g = ((const float *)gradient)[i] / BATCH;
        mean[i] += .1f * (g - mean[i]), square[i] += .002f * (g * g - square[i]);
        w[i] -= rate * (mean[i] / (sqrtf(square[i]) + 1e-5f) + .005f * w[i]);
    }
}

static void start_at_random(void) {
    FOR(i, WEIGHTS) ((float *)&net)[i] = (uniform() - .5f) * .3f;
}

// Gives neurons that hardly ever fire a new start.
static void revive(const Sample *samples, int count) {
    int fired[FIRST + SECOND] = {0};
    FOR(k, count) {
        Activity a;
        forward(&net, samples[k].inputs, &a);
        FOR(i, FIRST) fired[i] += a.first[i] > 0;
        FOR(j, SECOND) fired[FIRST + j] += a.second[j] > 0;
    }
    FOR(j, SECOND) if (fired[FIRST + j] < count / 1000) {
        FOR(i, FIRST) net.second[i][j] = (uniform() - .5f) * .3f;
        net.second[FIRST][j] = .1f, net.last[j] = 0;
    }
    FOR(i, FIRST) if (fired[i] < count / 1000) {
        FOR(k, INPUTS + 1) net.first[k][i] = (uniform() - .5f) * .3f;
        FOR(j, SECOND) net.second[i][j] = 0;
    }
}

static void write_rows(FILE *file, const char *name, const float *w, int rows, int width) {
    fprintf(file, "\"%s\": [\n", name);
    FOR(i, rows) {
        FOR(j, width) fprintf(file, "%c%ld", j ? ',' : '[', lrintf(w[i * width + j] * WEIGHT_SCALE));
        fputs(i + 1 < rows ? "],\n" : "]\n]", file);
    }
}

static FILE *must_open(const char *path, const char *mode) {
    FILE *file = fopen(path, mode);
    if (!file) perror(path), exit(1);
    return file;
}

static void save_weights(const char *path) {
    FILE *file = must_open(path, "w");
    fputs("{\n", file), write_rows(file, "first", *net.first, INPUTS + 1, FIRST);
    fputs(",\n", file), write_rows(file, "second", *net.second, FIRST + 1, SECOND);
    fputs(",\n", file), write_rows(file, "last", net.last, SECOND + 1, 1);
    fputs(",\n", file), write_rows(file, "clues", *clue_weights, QUESTIONS, CLUES);
    fputs("\n}\n", file), fclose(file);
}

static void load_weights(const char *path) {
    FILE *file = must_open(path, "r");
    FOR(i, WEIGHTS + QUESTIONS * CLUES) {
        int number;
        if (fscanf(file, "%*[^-0-9]%d", &number) != 1) fprintf(stderr, "%s is short\n", path), exit(1);
        float *slot = i < WEIGHTS ? (float *)&net + i : (float *)clue_weights + i - WEIGHTS;
        *slot = (float)number / WEIGHT_SCALE;
    }
    fclose(file);
}
