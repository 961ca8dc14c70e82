// Plays the map, the game and the players. Each line of input is a command and its arguments, between tabs.
// A command that ends in `?` is answered by one line of the same form. tests/python/galaxy_game.py speaks this.

#include <algorithm>
#include <iostream>

#include "world.h"

// All of the script that a map may use.
int CS_RegisterSpawner(int player, string name, string unitType);
void CS_ReportUnit(int spawner, unit body, point goal);
void CS_ShowMenu(int player, int spawner);
extern int cs_workPerTick;
extern bool cs_showsWarnings;

// Reads a line's fields in turn.
struct Fields {
    std::string line;
    char separator = '\t';
    size_t at = 0;

    bool has_more() const { return at < line.size(); }
    std::string word() {
        size_t start = std::min(at, line.size()), end = std::min(line.find(separator, start), line.size());
        at = end + 1;
        return line.substr(start, end - start);
    }
    int number() { return std::stoi(word()); }
    fixed bits() { return fixed::of_bits(number()); }
    Unit& body() { return world.units.at(number()); }
    Names names() {
        Names names;
        for (Fields list{word(), ','}; list.has_more();) names.insert(list.word());
        return names;
    }
};

static void answer(const auto&... fields) { ((std::cout << fields << '\t'), ...); }

static void define_kind(Fields& in) {
    Kind& kind = world.kinds[in.number()];
    kind = {in.word(), in.number(), in.number(), in.number(), in.number(), in.number() != 0};
    for (int property : {c_unitPropLifeMax, c_unitPropShieldsMax, c_unitPropEnergyMax, c_unitPropLifeArmor,
                         c_unitPropShieldArmor, c_unitPropMovementSpeed, c_unitPropRadius}) {
        kind.properties[property] = in.bits();
    }
    kind.abilities = in.names();
}

static void arm_kind(Fields& in) {
    Kind& kind = world.kinds.at(in.number());
    Weapon weapon{in.word(), in.number(), in.bits(), in.bits()};
    while (in.has_more()) weapon.damages.push_back(in.bits());
    kind.weapons.push_back(weapon);
}

static void spawn(Fields& in) {
    Unit body{in.number(), in.number(), &world.kinds.at(in.number())};
    body.autocasts = body.kind->abilities;
    world.living.push_back(&(world.units[body.tag] = body));
}

static void morph(Fields& in) {
    Unit& body = in.body();
    body.kind = &world.kinds.at(in.number());
    body.autocasts = body.kind->abilities;
    body.orders.clear();
}

static void set_state(Fields& in) {
    Unit& body = in.body();
    body.place = {in.bits(), in.bits()};
    for (fixed* pool : {&body.life, &body.shields, &body.energy}) *pool = in.bits();
    for (bool* flag : {&body.is_stunned, &body.is_hidden, &body.is_lifted, &body.is_rooted}) *flag = in.number();
    body.ready = in.names();
    body.behaviors = in.names();
}

static void kill(Fields& in) {
    Unit& dead = in.body();
    dead.is_alive = false;
    std::erase(world.living, &dead);
    auto is_over = [&](order given) { return given->target == &dead && given->command.ability == "attack"; };
    for (unit body : world.living) std::erase_if(body->orders, is_over);
}

// One of the map's own, on a point.
static void give_order(Fields& in) {
    Unit& body = in.body();
    abilcmd command{in.word()};
    point place = std::make_shared<Point>(Point{in.bits(), in.bits()});
    UnitIssueOrder(&body, OrderTargetingPoint(command, place), c_orderQueueReplace);
}

static void end_order(Fields& in) {
    Unit& body = in.body();
    std::string ability = in.word();
    if (!body.orders.empty() && body.orders[0]->command.ability == ability) body.orders.erase(body.orders.begin());
}

// Only a unit that has the order can reach one of its stages.
static void reach_stage(Fields& in) {
    Event event{.source = &in.body(), .command = {in.word()}, .stage = in.number()};
    order current = UnitOrder(event.source, 0);
    if (current && current->command == event.command) {
        fire(event.command.ability + " " + std::to_string(event.stage), event);
    }
}

static void register_spawner(Fields& in) {
    int player = in.number();
    std::string name = in.word();
    answer(CS_RegisterSpawner(player, name, in.word()));
}

static void report_unit(Fields& in) {
    int spawner = in.number();
    Unit& body = in.body();
    CS_ReportUnit(spawner, &body, in.has_more() ? std::make_shared<Point>(Point{in.bits(), in.bits()}) : null);
}

static void show_menu(Fields& in) {
    int player = in.number();
    CS_ShowMenu(player, in.number());
}

static void use_control(Fields& in) {
    Event event{.player = in.number(), .control = in.number()};
    Control& control = world.controls.at(event.control - 1);
    Look& look = control.looks[event.player];
    int type = c_triggerControlEventTypeClick;
    if (control.type == c_triggerControlTypePulldown) {
        look.selected = in.number();
        type = c_triggerControlEventTypeSelectionChanged;
    } else if (control.type == c_triggerControlTypeEditBox) {
        look.properties[c_triggerControlPropertyEditText] = in.word();
        type = c_triggerControlEventTypeTextChanged;
    }
    fire("control " + std::to_string(type), event);
}

static void tell_orders(Fields& in) {
    Unit& body = in.body();
    answer(body.replacements);
    for (order given : body.orders) {
        Point place = given->place ? *given->place : Point{};
        answer(given->command.ability, given->target ? given->target->tag : 0, place.x.bits, place.y.bits);
    }
}

static void tell_visible_controls(Fields& in) {
    int player = in.number(), id = 0;
    for (Control& control : world.controls) {
        id += 1;
        if (world.dialogs[control.dialog - 1].is_visible[player] && control.looks[player].is_visible) answer(id);
    }
}

static void tell_control(Fields& in) {
    int player = in.number();
    Control& control = world.controls.at(in.number() - 1);
    Look& look = control.looks[player];
    bool is_typed = control.type == c_triggerControlTypeEditBox;
    answer(control.y, look.properties[is_typed ? c_triggerControlPropertyEditText : c_triggerControlPropertyText]);
    answer(look.properties[c_triggerControlPropertyTooltip], look.selected);
    for (auto& item : look.items) answer(item);
}

static void tell_all(const auto& words) {
    for (auto& word : words) answer(word);
}

static const std::map<std::string, void (*)(Fields&)> commands = {
    // The game's data.
    {"kind", define_kind},
    {"weapon", arm_kind},
    {"lack", [](Fields& in) { world.missing.insert({in.number(), in.word()}); }},
    {"aim at points", [](Fields& in) { world.point_abilities.insert(in.word()); }},
    // What happens in it.
    {"spawn", spawn},
    {"morph", morph},
    {"state", set_state},
    {"kill", kill},
    {"order", give_order},
    {"end order", end_order},
    {"tick", [](Fields&) { fire("tick", {}); }},
    {"attack", [](Fields& in) { fire("attack", {&in.body(), &in.body()}); }},
    {"stage", reach_stage},
    // The map.
    {"register?", register_spawner},
    {"report", report_unit},
    {"menu", show_menu},
    {"work", [](Fields& in) { cs_workPerTick = in.number(); }},
    {"warnings", [](Fields& in) { cs_showsWarnings = in.number(); }},
    // The players.
    {"use", use_control},
    {"orders?", tell_orders},
    {"autocasts?", [](Fields& in) { tell_all(in.body().autocasts); }},
    {"controls?", tell_visible_controls},
    {"control?", tell_control},
    {"messages?", [](Fields&) { tell_all(world.messages); }},
    {"stored?", [](Fields&) { answer(world.tables[true].size()); }},
};

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    for (Fields in; std::getline(std::cin, in.line); in.at = 0) {
        std::string command = in.word();
        commands.at(command)(in);
        if (command.ends_with('?')) std::cout << std::endl;
    }
}
