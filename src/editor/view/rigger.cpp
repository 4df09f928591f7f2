#include "editor/view/rigger.hpp"

namespace chamfer::editor {
namespace {

constexpr std::size_t most_corner_grips = 256;
constexpr double snapped_degrees = 15;

/// The least change that a drag makes: a pixel, or a centimetre or less.
double finest_step(const Rigger& rigger) {
    return rigger.is_flat ? 1 : glm::length(Point(rigger.frame[0])) > 2 ? 0.001 : 0.01;
}

double in_steps(double number, double finest, const Pull& pull) {
    const double step = pull.snap > 0 ? pull.snap : finest;
    return std::round(std::round(number / step) * step * 1e4) / 1e4 + 0.0;
}

Point pulled_place(const Rigger& rigger, const Pull& pull) {
    return glm::inverse(glm::dmat3(rigger.frame)) * (pull.to - Point(rigger.frame[3]));
}

Grip& add_grip(const Rigger& rigger, const std::string& name, const Point& origin, const Point& place) {
    rigger.rigging.grips.push_back({rigger.kind, rigger.component, name, rigger.at(place), rigger.at(origin)});
    return rigger.rigging.grips.back();
}

Vec3 way_in_world(const Rigger& rigger, const Point& direction) {
    return glm::normalize(glm::dmat3(rigger.frame) * direction);
}

Point on_arc(const Point& centre, const Point& u, const Point& v, double degrees) {
    return centre + u * std::cos(glm::radians(degrees)) + v * std::sin(glm::radians(degrees));
}

}  // namespace

// The copies of a Rigger that grips keep never touch its rigging.

Value Rigger::written(const Point& vector) const {
    Value list = tidy(vector);
    if (is_flat) list.get<Value::List>()->pop_back();
    return list;
}

void Rigger::line(const std::vector<Point>& places) const {
    std::vector<Point>& wire = rigging.wires.emplace_back(kind, places).second;
    for (Point& place : wire) place = at(place);
}

void Rigger::arc(const Point& centre, const Point& u, const Point& v, double from, double to) const {
    const int pieces = 1 + static_cast<int>(std::abs(to - from) / 6);
    std::vector<Point> places(pieces + 1);
    for (int i = 0; i <= pieces; ++i) places[i] = on_arc(centre, u, v, from + (to - from) * i / pieces);
    line(places);
}

void Rigger::outline(const Point& centre, const Point& half, double radius, int across, int up) const {
    const Point u = unit_along(across), v = unit_along(up);
    std::vector<Point> places;
    for (int quarter = 0; quarter < 4; ++quarter) {
        const Point corner = centre + u * (half[across] - radius) * (quarter % 3 == 0 ? 1.0 : -1.0) +
                             v * (half[up] - radius) * (quarter < 2 ? 1.0 : -1.0);
        for (int turn = 0; turn <= (radius > 0 ? 90 : 0); turn += 9)
            places.push_back(on_arc(corner, u * radius, v * radius, quarter * 90 + turn));
    }
    places.push_back(places.front());
    line(places);
}

void Rigger::length(const std::string& field, const Point& origin, const Point& direction, double distance,
                    double factor, bool is_signed) const {
    Grip& grip = add_grip(*this, field, origin, origin + direction * distance);
    grip.along = way_in_world(*this, direction);
    grip.fields = [=, self = *this](const Pull& pull) {
        const double finest = finest_step(self);
        const double value = in_steps(glm::dot(pulled_place(self, pull) - origin, direction) * factor, finest, pull);
        return Value::Table{{field, is_signed ? value : std::max(value, finest)}};
    };
}

void Rigger::angle(const std::string& field, const Point& centre, const Point& u, const Point& v, double degrees,
                   double factor, bool is_signed) const {
    Grip& grip = add_grip(*this, field, centre, on_arc(centre, u, v, degrees));
    grip.normal = glm::normalize(glm::cross(way_in_world(*this, u), way_in_world(*this, v)));
    grip.fields = [=, self = *this](const Pull& pull) {
        const Point arm = pulled_place(self, pull) - centre;
        const double turn = glm::degrees(std::atan2(glm::dot(arm, v), glm::dot(arm, u))) * factor;
        return Value::Table{
            {field, in_steps(is_signed ? turn : std::abs(turn), pull.snap > 0 ? snapped_degrees : 1, {})}};
    };
}

void Rigger::point(const std::string& field, const Point& place, std::function<Value(const Point&)> value) const {
    add_grip(*this, field, place, place).fields = [field, value = std::move(value), self = *this](const Pull& pull) {
        Point to = pulled_place(self, pull);
        for (int axis = 0; axis < 3; ++axis) to[axis] = in_steps(to[axis], finest_step(self), pull);
        return Value::Table{{field, value(to)}};
    };
}

void Rigger::faces(const Point& size, const Point& offset) const {
    for (int face = 0; face < (is_flat ? 4 : 6); ++face) {
        const int axis = face / 2;
        const Point outward = unit_along(axis) * (face % 2 == 0 ? 1.0 : -1.0);
        Grip& grip = add_grip(*this, "size", offset, offset + outward * size / 2.0);
        grip.along = way_in_world(*this, outward);
        grip.fields = [=, self = *this](const Pull& pull) {
            const double reach = glm::dot(pulled_place(self, pull) - offset, outward), finest = finest_step(self);
            Point wanted = size;
            wanted[axis] =
                std::max(in_steps(reach + (pull.is_mirrored ? reach : size[axis] / 2), finest, pull), finest);
            // A body that is given a size is no longer centred on its looks, so the offset is always written.
            const Point centre = pull.is_mirrored ? offset : offset + outward * (wanted - size) / 2.0;
            return Value::Table{{"size", self.written(wanted)}, {"offset", self.written(centre)}};
        };
    }
}

void Rigger::corners(const std::vector<Point>& points, const Point& offset) const {
    if (points.size() > most_corner_grips) return;
    const auto all = std::make_shared<const std::vector<Point>>(points);
    for (const Point& corner : points)
        point("points", corner + offset, [all, corner, offset, self = *this](const Point& place) {
            // The triangles of a mesh share their corners.
            Value::List moved;
            for (const Point& other : *all) moved.push_back(self.written(other == corner ? place - offset : other));
            return Value(std::move(moved));
        });
}

void Rigger::midpoints(const std::vector<Point>& points, const Point& offset) const {
    if (points.size() >= most_corner_grips) return;
    const auto all = std::make_shared<const std::vector<Point>>(points);
    for (std::size_t i = 0; i < points.size(); ++i) {
        const Point middle = (points[i] + points[(i + 1) % points.size()]) / 2.0;
        point("points", middle + offset, [all, i, offset, self = *this](const Point& place) {
            Value::List more;
            for (const Point& corner : *all) more.push_back(self.written(corner));
            more.insert(more.begin() + static_cast<std::ptrdiff_t>(i) + 1, self.written(place - offset));
            return Value(std::move(more));
        });
        rigging.grips.back().is_faint = true;
    }
}

}  // namespace chamfer::editor
