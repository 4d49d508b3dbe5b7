// The usual measures of a swarm. docs/models.md shows the phases that feed them.

// Makes `mean` the mean of `count` values, of which `value` is the latest. A count below 1 leaves it alone.
void average(float* mean, float value, int count) {
    if (count > 0) *mean += (value - *mean) / count;
}

float polarisation(auto sum_of_headings, float count) {
    return count > 0.0f ? length(sum_of_headings) / count : 0.0f;
}

// One agent's turning about the group's centre: a float in two dimensions, and a vec3 in three.
auto spin(auto from_centre, auto heading) {
    return cross(normalize(from_centre), heading);
}

float milling(float sum_of_spins, float count) {
    return count > 0.0f ? abs(sum_of_spins) / count : 0.0f;
}
float milling(vec3 sum_of_spins, float count) {
    return polarisation(sum_of_spins, count);
}

// For local density and the distance to the nearest neighbour. `nearest_square` starts as INFINITY.
void crowd_see(float* count, float* nearest_square, auto offset, float radius) {
    const float square = dot(offset, offset);
    if (square < radius * radius) *count += 1.0f;
    if (square < *nearest_square) *nearest_square = square;
}

// Groups: each agent starts with its id as its label, and takes the least label that it sees, until stable.
// One agent of each group then has its own id still.
void group_see(int* label, int others_label) {
    *label = min(*label, others_label);
}
int leads_group(int label, int id) {
    return label == id;
}
