// Ways of moving.

auto clamp_length(auto v, float least, float most) {
    const float size = length(v);
    return v * (size > 0.0f ? clamp(size, least, most) / size : 1.0f);
}

auto accelerate(auto velocity, auto acceleration, float most_acceleration, float least_speed, float most_speed) {
    return clamp_length(velocity + clamp_length(acceleration, 0.0f, most_acceleration), least_speed, most_speed);
}

// Both are unit vectors. Opposite ones have no common plane, so any is taken.
auto turn_towards(auto heading, auto goal, float most_angle) {
    const float along = dot(heading, goal);
    const auto across = goal - heading * along;
    const auto side = dot(across, across) > 1e-12f ? normalize(across) : perpendicular(heading);
    const bool reaches = most_angle >= PI || along >= cos(most_angle);
    return normalize(reaches ? goal : heading * cos(most_angle) + side * sin(most_angle));
}

// Turns a unit vector by an angle, towards a side drawn at random.
vec3 tilt(vec3 v, float angle, Random* rng) {
    const vec3 first = perpendicular(v);
    const vec2 side = random_direction2(rng);
    return v * cos(angle) + (first * side.x + cross(v, first) * side.y) * sin(angle);
}

// `left` and `right` are how far each wheel rolls. The robot moves along its heading at half the turn.
void drive_wheels(vec2* position, float* angle, float left, float right, float axle) {
    const float turn = (right - left) / axle;
    *position += direction(*angle + 0.5f * turn) * (0.5f * (left + right));
    *angle += turn;
}

// My half of the shift that parts two discs or balls whose centres should be `apart`.
auto contact_push(auto offset, float apart) {
    const float gap = length(offset);
    return offset * (gap > 0.0f && gap < apart ? -0.5f * (apart - gap) / gap : 0.0f);
}
