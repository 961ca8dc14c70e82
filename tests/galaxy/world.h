// The state of the mock game, which the driver sets and the natives show. Nothing in it moves by itself.
#pragma once

#include <map>
#include <set>
#include <unordered_map>
#include <vector>

#include "natives.h"

using Names = std::set<std::string>;

struct Point {
    fixed x, y;
};

struct Weapon {
    std::string id;
    int planes;  // A bit for each.
    fixed range, period;
    std::vector<fixed> damages;  // Of one hit: plain, then against each attribute.
};

// A unit type with its upgrades.
struct Kind {
    std::string id;
    int planes, attributes, cost, priority;
    bool detects;
    std::map<int, fixed> properties;
    Names abilities;
    std::vector<Weapon> weapons;
};

struct Command {
    abilcmd command;
    unit target = nullptr;
    point place;
    std::optional<bool> autocast;
};

struct Unit {
    int tag, owner;
    const Kind* kind;
    Point place;
    fixed life, shields, energy;
    bool is_alive = true, is_stunned = false, is_hidden = false, is_lifted = false, is_rooted = false;
    Names ready, behaviors, autocasts;
    std::vector<order> orders;
    int replacements = 0;  // The times that its orders were replaced.
};

// What one player sees of a control.
struct Look {
    bool is_visible = true;
    std::map<int, std::string> properties;
    std::vector<std::string> items;
    int selected = -1;
};

struct Control {
    int dialog, type, x = 0, y = 0, width = 0, height = 0;
    std::map<int, Look> looks;
};

struct Dialog {
    int width, height;
    std::array<bool, c_maxPlayers> is_visible{};  // By player.
};

struct Event {
    unit source = nullptr, target = nullptr;
    abilcmd command;
    int stage = 0, player = 0, control = 0;
};

struct World {
    std::map<int, Kind> kinds;
    std::unordered_map<int, Unit> units;
    std::vector<unit> living;
    std::set<std::pair<int, std::string>> missing;  // By catalog.
    Names point_abilities;                          // Those that take no unit as their target.
    std::vector<Dialog> dialogs;
    std::vector<Control> controls;
    std::vector<std::string> messages;
    std::array<std::unordered_map<std::string, int>, 2> tables;  // The thread's, and the global one.
    std::multimap<std::string, trigger> listeners;
    Event event;
};

extern World world;

// Ends the game where the real one would show a script error.
void require(bool condition, const char* complaint);

// Runs the triggers that listen to `topic`, each as a thread of its own.
void fire(const std::string& topic, const Event& event);
