// The natives, as we understand them. They are strict: what the game might refuse ends the run.

#include <dlfcn.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <sstream>

#include "world.h"

World world;

struct Circle {
    Point centre;
    fixed radius;
};

struct Filter {
    bool needs_sight, needs_enmity;
};

struct Units {
    std::vector<unit> members;
};

struct Players {
    int first, last;
};

struct Trigger {
    bool (*function)(bool, bool);
};

void require(bool condition, const char* complaint) {
    if (condition) return;
    std::fprintf(stderr, "script error: %s\n", complaint);
    std::exit(1);
}

// Numbers and strings

string::string(std::nullptr_t) {}
string::string(const char* letters) : letters(letters) {}
string::string(std::string letters) : letters(std::move(letters)) {}

static const std::string& plain(const string& words) {
    require(words.letters.has_value(), "a string is null");
    return *words.letters;
}

string operator+(const string& one, const string& other) { return plain(one) + plain(other); }
bool operator==(const string& one, const string& other) { return one.letters == other.letters; }

int FixedToInt(fixed number) { return number.bits / 4096; }
fixed IntToFixed(int number) { return number; }
string IntToString(int number) { return std::to_string(number); }
fixed StringToFixed(string words) { return std::atof(plain(words).c_str()); }
text StringToText(string words) { return {plain(words)}; }

string FixedToString(fixed number, int) {
    std::ostringstream digits;
    digits << number.bits / 4096.0;
    return digits.str();
}

string StringCase(string words, bool upper) {
    std::string result = plain(words);
    for (char& letter : result) letter = (upper ? toupper : tolower)(static_cast<unsigned char>(letter));
    return result;
}

string StringWord(string words, int index) {
    std::istringstream stream(plain(words));
    std::string word;
    while (index-- > 0) {
        if (!(stream >> word)) return null;
    }
    return word;
}

string StringReplaceWord(string words, string word, string replacement, int, bool) {
    std::string result = plain(words);
    for (size_t at = 0; (at = result.find(plain(word), at)) != result.npos; at += plain(replacement).size()) {
        result.replace(at, plain(word).size(), plain(replacement));
    }
    return result;
}

// Data

void DataTableSetInt(bool global, string name, int value) { world.tables[global][plain(name)] = value; }
int DataTableGetInt(bool global, string name) { return world.tables[global].at(plain(name)); }
bool DataTableValueExists(bool global, string name) { return world.tables[global].contains(plain(name)); }
void DataTableValueRemove(bool global, string name) { world.tables[global].erase(plain(name)); }

bool CatalogEntryIsValid(int catalog, string entry) { return !world.missing.contains({catalog, plain(entry)}); }

static const Kind& kind_named(const string& type) {
    auto found = std::ranges::find_if(world.kinds, [&](auto& entry) { return entry.second.id == plain(type); });
    require(found != world.kinds.end(), "no such unit type");
    return found->second;
}

string CatalogFieldValueGet(int catalog, string entry, string field, int) {
    require(catalog == c_gameCatalogUnit && field == "AttackTargetPriority", "that field is not mocked");
    return IntToString(kind_named(entry).priority);
}

int UnitTypeGetCost(string type, int) { return kind_named(type).cost; }
bool UnitTypeTestAttribute(string type, int attribute) { return kind_named(type).attributes >> attribute & 1; }

// Units

static Unit& living(unit body) {
    require(UnitIsAlive(body), "a unit is null or dead");
    return *body;
}

bool UnitIsAlive(unit body) { return body && body->is_alive; }
int UnitGetTag(unit body) { return living(body).tag; }
int UnitGetOwner(unit body) { return living(body).owner; }
string UnitGetType(unit body) { return living(body).kind->id; }
point UnitGetPosition(unit body) { return std::make_shared<Point>(living(body).place); }
bool UnitAbilityExists(unit body, string ability) { return living(body).kind->abilities.contains(plain(ability)); }

fixed UnitGetPropertyFixed(unit body, int property, bool) {
    switch (property) {
        case c_unitPropLife: return living(body).life;
        case c_unitPropShields: return living(body).shields;
        case c_unitPropEnergy: return living(body).energy;
        default: return living(body).kind->properties.at(property);
    }
}

bool UnitTestPlane(unit body, int plane) {
    return living(body).is_lifted ? plane == c_planeAir : body->kind->planes >> plane & 1;
}

bool UnitTestState(unit body, int state) {
    switch (state) {
        case c_unitStateStunned: return living(body).is_stunned;
        case c_unitStateMoveSuppressed: return living(body).is_rooted;
        default: return state == c_unitStateDetector && living(body).kind->detects;
    }
}

bool UnitHasBehavior2(unit body, string behavior) {
    require(CatalogEntryIsValid(c_gameCatalogBehavior, behavior), "no such behavior");
    return living(body).behaviors.contains(plain(behavior));
}

// Whatever else keeps an ability from being ready shows only in UnitOrderIsValid.
bool UnitCheckAbilCmdState(unit body, abilcmd command, int state) {
    if (state == c_cmdStateIsAutoCast) return living(body).autocasts.contains(command.ability);
    return living(body).energy == 0 && !body->ready.contains(command.ability);
}

static const Weapon& weapon(unit body, int index) { return living(body).kind->weapons.at(index - 1); }

int UnitWeaponCount(unit body) { return living(body).kind->weapons.size(); }
string UnitWeaponGet(unit body, int index) { return weapon(body, index).id; }
fixed UnitWeaponRange(unit body, int index) { return weapon(body, index).range; }
fixed UnitWeaponPeriod(unit body, int index) { return weapon(body, index).period; }
fixed UnitWeaponDamage(unit body, int index, int attribute, bool) {
    return weapon(body, index).damages.at(attribute + 1);
}
bool UnitWeaponsPlaneTest(unit body, int plane) {
    return std::ranges::any_of(living(body).kind->weapons, [=](auto& weapon) { return weapon.planes >> plane & 1; });
}

// Searches. Odd players are one team, and even players the other.

fixed PointGetX(point place) { return place->x; }
fixed PointGetY(point place) { return place->y; }
region RegionCircle(point centre, fixed radius) { return std::make_shared<Circle>(*centre, radius); }

static bool is_enemy(unit body, int player) { return body->owner % 2 != player % 2; }

unitfilter UnitFilterStr(string filters) {
    const std::string& words = plain(filters);
    size_t border = words.find(';');
    require(border != words.npos, "a filter lacks its semicolon");
    return new Filter{words.find("Visible") < border, words.find("Player,Ally", border) != words.npos};
}

bool UnitFilterMatch(unit body, int player, unitfilter filter) {
    if (!is_enemy(&living(body), player)) return !filter->needs_enmity;
    return !(filter->needs_sight && body->is_hidden);
}

// It measures to centres. The group's order changes from call to call, since the game promises none.
unitgroup UnitGroupAlliance(int player, int alliance, region area, unitfilter filter, int) {
    static unsigned calls;
    auto square = [](fixed length) { return int64_t{length.bits} * length.bits; };
    auto group = std::make_shared<Units>();
    for (unit body : world.living) {
        int64_t distance = square(body->place.x - area->centre.x) + square(body->place.y - area->centre.y);
        bool is_wanted = is_enemy(body, player) == (alliance == c_unitAllianceEnemy);
        if (is_wanted && distance < square(area->radius) && UnitFilterMatch(body, player, filter)) {
            group->members.push_back(body);
        }
    }
    if (++calls % 3 == 0) std::ranges::reverse(group->members);
    return group;
}

int UnitGroupCount(unitgroup group, int) { return group->members.size(); }
unit UnitGroupUnit(unitgroup group, int index) { return group->members.at(index - 1); }

// Orders

abilcmd AbilityCommand(string ability, int index) {
    require(CatalogEntryIsValid(c_gameCatalogAbil, ability), "no such ability");
    return {plain(ability), index};
}

order Order(abilcmd command) { return std::make_shared<Command>(command); }
order OrderTargetingUnit(abilcmd command, unit target) { return std::make_shared<Command>(command, target); }
order OrderTargetingPoint(abilcmd command, point target) { return std::make_shared<Command>(command, null, target); }
order OrderSetAutoCast(abilcmd command, bool on) { return std::make_shared<Command>(command, null, null, on); }
abilcmd OrderGetAbilityCommand(order given) { return given->command; }
unit OrderGetTargetUnit(order given) { return given->target; }
point OrderGetTargetPoint(order given) { return given->place; }
order UnitOrder(unit body, int index) { return index < std::ssize(living(body).orders) ? body->orders[index] : null; }

bool UnitOrderHasAbil(unit body, string ability) {
    auto has_it = [&](order given) { return given->command.ability == plain(ability); };
    return std::ranges::any_of(living(body).orders, has_it);
}

// It leaves planes, ranges and an ability's requirements unchecked, so that a test of the script's own rules can fail.
bool UnitOrderIsValid(unit body, order given) {
    const std::string& ability = given->command.ability;
    if (given->target && (!given->target->is_alive || world.point_abilities.contains(ability))) return false;
    if (ability == "attack") return UnitWeaponCount(body) > 0;
    if (ability == "move") return UnitGetPropertyFixed(body, c_unitPropMovementSpeed, true) > 0;
    return ability == "stop" || living(body).ready.contains(ability);
}

bool UnitIssueOrder(unit body, order given, int queue) {
    if (given->autocast.has_value()) {
        living(body).autocasts.erase(given->command.ability);
        if (*given->autocast) body->autocasts.insert(given->command.ability);
        return true;
    }
    if (!UnitOrderIsValid(body, given)) return false;
    if (queue == c_orderQueueReplace) {
        body->orders.clear();
        body->replacements += 1;
    }
    if (given->command.ability != "stop") body->orders.push_back(given);
    return true;
}

// Triggers

// The script's functions are found by their mangled names, in a program linked with -rdynamic.
trigger TriggerCreate(string function) {
    std::string symbol = "_Z" + std::to_string(plain(function).size()) + plain(function) + "bb";
    void* address = dlsym(RTLD_DEFAULT, symbol.c_str());
    require(address, "a trigger names no function");
    return new Trigger{reinterpret_cast<bool (*)(bool, bool)>(address)};
}

void TriggerAddEventTimePeriodic(trigger listener, fixed seconds, int) {
    require(seconds == 0.0625, "only a period of one tick is mocked");
    world.listeners.emplace("tick", listener);
}

void TriggerAddEventUnitStartedAttack(trigger listener, unitref) { world.listeners.emplace("attack", listener); }

void TriggerAddEventUnitAbility(trigger listener, unitref, abilcmd command, int stage, bool) {
    world.listeners.emplace(command.ability + " " + std::to_string(stage), listener);
}

void TriggerAddEventDialogControl(trigger listener, int player, int control, int type) {
    require(player == c_playerAny && control == c_invalidDialogControlId, "only events of any control are mocked");
    world.listeners.emplace("control " + std::to_string(type), listener);
}

void fire(const std::string& topic, const Event& event) {
    world.event = event;
    for (auto [listener, end] = world.listeners.equal_range(topic); listener != end; ++listener) {
        listener->second->function(true, true);
        world.tables[false].clear();
    }
}

unit EventUnit() { return world.event.source; }
unit EventUnitTarget() { return world.event.target; }
abilcmd EventUnitAbility() { return world.event.command; }
int EventUnitAbilityStage() { return world.event.stage; }
int EventPlayer() { return world.event.player; }
int EventDialogControl() { return world.event.control; }

// Dialogs

playergroup PlayerGroupAll() { return std::make_shared<Players>(0, c_maxPlayers - 1); }
playergroup PlayerGroupSingle(int player) { return std::make_shared<Players>(player, player); }
void UIDisplayMessage(playergroup, int, text message) { world.messages.push_back(message.markup); }

static Control& control_of(int control) { return world.controls.at(control - 1); }

static void change_looks(int control, playergroup players, auto change) {
    for (int player = players->first; player <= players->last; ++player) change(control_of(control).looks[player]);
}

int DialogCreate(int width, int height, int, int, int, bool) {
    require(width <= 1600 && height <= 1200, "a dialog is larger than the narrowest screen");
    world.dialogs.push_back({width, height});
    return world.dialogs.size();
}

void DialogSetVisible(int dialog, playergroup players, bool visible) {
    for (int player = players->first; player <= players->last; ++player) {
        world.dialogs.at(dialog - 1).is_visible[player] = visible;
    }
}

int DialogControlCreate(int dialog, int type) {
    world.controls.push_back({dialog, type});
    return world.controls.size();
}

int DialogControlGetDialog(int control) { return control_of(control).dialog; }

void DialogControlSetSize(int control, playergroup, int width, int height) {
    control_of(control).width = width;
    control_of(control).height = height;
}

void DialogControlSetPosition(int control, playergroup, int, int x, int y) {
    Control& placed = control_of(control);
    const Dialog& dialog = world.dialogs.at(placed.dialog - 1);
    require(x + placed.width <= dialog.width && y + placed.height <= dialog.height, "a control leaves its dialog");
    placed.x = x;
    placed.y = y;
}

void DialogControlSetVisible(int control, playergroup players, bool visible) {
    change_looks(control, players, [&](Look& look) { look.is_visible = visible; });
}

void DialogControlSetPropertyAsText(int control, int property, playergroup players, text value) {
    change_looks(control, players, [&](Look& look) { look.properties[property] = value.markup; });
}

void DialogControlSetPropertyAsString(int control, int property, playergroup players, string value) {
    change_looks(control, players, [&](Look& look) { look.properties[property] = plain(value); });
}

string DialogControlGetPropertyAsString(int control, int property, int player) {
    return control_of(control).looks[player].properties[property];
}

void DialogControlAddItem(int control, playergroup players, text item) {
    change_looks(control, players, [&](Look& look) { look.items.push_back(item.markup); });
}

void DialogControlRemoveAllItems(int control, playergroup players) {
    change_looks(control, players, [](Look& look) {
        look.items.clear();
        look.selected = -1;
    });
}

void DialogControlSelectItem(int control, playergroup players, int index) {
    change_looks(control, players, [&](Look& look) {
        require(1 <= index && index <= std::ssize(look.items), "no such item");
        look.selected = index;
    });
}

int DialogControlGetSelectedItem(int control, int player) { return control_of(control).looks[player].selected; }
