// Galaxy's types, and our own declarations of the game's natives, so that an export compiles as C++.
#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#define null nullptr

// Twelve fraction bits, truncated. Numbers convert to it, but it converts to nothing. An overflow traps.
struct fixed {
    int bits = 0;

    constexpr fixed() = default;
    constexpr fixed(int whole) : bits(narrowed(whole * int64_t{4096})) {}
    constexpr fixed(double number) : bits(narrowed(static_cast<int64_t>(number * 4096))) {}

    static constexpr int narrowed(int64_t bits) {
        if (bits != static_cast<int>(bits)) __builtin_trap();
        return static_cast<int>(bits);
    }
    static constexpr fixed of_bits(int64_t bits) {
        fixed number;
        number.bits = narrowed(bits);
        return number;
    }

    friend fixed operator+(fixed a, fixed b) { return of_bits(int64_t{a.bits} + b.bits); }
    friend fixed operator-(fixed a, fixed b) { return of_bits(int64_t{a.bits} - b.bits); }
    friend fixed operator*(fixed a, fixed b) { return of_bits(int64_t{a.bits} * b.bits / 4096); }
    friend fixed operator/(fixed a, fixed b) { return of_bits(int64_t{a.bits} * 4096 / b.bits); }
    friend auto operator<=>(fixed, fixed) = default;
};

// It starts as null, which is not the empty string.
struct string {
    std::optional<std::string> letters;

    string(std::nullptr_t = nullptr);
    string(const char* letters);
    string(std::string letters);
};
string operator+(const string& one, const string& other);
bool operator==(const string& one, const string& other);

struct text {
    std::string markup;
};

struct abilcmd {
    std::string ability;
    int index = 0;

    bool operator==(const abilcmd&) const = default;
};

using unit = struct Unit*;
using unitref = std::nullptr_t;  // Only "any unit" is mocked.
using trigger = struct Trigger*;
using unitfilter = struct Filter*;
using order = std::shared_ptr<struct Command>;
using point = std::shared_ptr<struct Point>;
using region = std::shared_ptr<struct Circle>;
using unitgroup = std::shared_ptr<struct Units>;
using playergroup = std::shared_ptr<struct Players>;

const int c_playerAny = 16, c_maxPlayers = 16, c_noMaxCount = 0, c_timeGame = 0, c_messageAreaDebug = 7;
const int c_fixedPrecisionAny = -1, c_stringReplaceAll = -1;
const bool c_stringCase = true, c_unitPropCurrent = true, c_unitPropNormal = false;
const int c_gameCatalogAbil = 0, c_gameCatalogBehavior = 1, c_gameCatalogUnit = 2;  // Not the game's values.
const int c_unitPropLife = 0, c_unitPropLifeMax = 2, c_unitPropEnergy = 4, c_unitPropEnergyMax = 6;
const int c_unitPropShields = 8, c_unitPropShieldsMax = 10, c_unitPropMovementSpeed = 20, c_unitPropRadius = 23;
const int c_unitPropLifeArmor = 35, c_unitPropShieldArmor = 36;
const int c_unitAttributeNone = -1, c_unitAttributeLight = 0, c_unitAttributeArmored = 1;
const int c_unitAttributeBiological = 2, c_unitAttributeMechanical = 3, c_unitAttributeRobotic = 4;
const int c_unitAttributePsionic = 5, c_unitAttributeMassive = 6, c_unitAttributeStructure = 7;
const int c_unitAttributeHover = 8, c_unitAttributeHeroic = 9, c_unitAttributeSummoned = 10;
const int c_unitStateDetector = 2, c_unitStateMoveSuppressed = 24, c_unitStateStunned = 31;
const int c_unitCostSumMineralsVespene = 4, c_planeGround = 0, c_planeAir = 1;
const int c_unitAllianceAlly = 1, c_unitAllianceEnemy = 2, c_unitCountAll = 0;
const int c_orderQueueReplace = 0, c_orderQueueAddToEnd = 1;
const int c_cmdStateIsAutoCast = 1 << 3, c_cmdStateNoEnergy = 1 << 11;
const int c_abilEffectStagePrep = 2, c_abilEffectStageCast = 3;
const int c_anchorTopLeft = 0, c_anchorCenter = 4, c_invalidDialogControlId = 0;
const int c_triggerControlTypeLabel = 1, c_triggerControlTypeButton = 3, c_triggerControlTypePulldown = 6;
const int c_triggerControlTypeEditBox = 9;
const int c_triggerControlPropertyText = 1, c_triggerControlPropertyTooltip = 11, c_triggerControlPropertyEditText = 21;
const int c_triggerControlEventTypeClick = 0, c_triggerControlEventTypeSelectionChanged = 3;
const int c_triggerControlEventTypeTextChanged = 5;  // Perhaps not the game's value.

int FixedToInt(fixed number);
fixed IntToFixed(int number);
string IntToString(int number);
string FixedToString(fixed number, int precision);
fixed StringToFixed(string words);
text StringToText(string words);
string StringCase(string words, bool upper);
string StringWord(string words, int index);
string StringReplaceWord(string words, string word, string replacement, int count, bool minds_case);

void DataTableSetInt(bool global, string name, int value);
int DataTableGetInt(bool global, string name);
bool DataTableValueExists(bool global, string name);
void DataTableValueRemove(bool global, string name);

bool CatalogEntryIsValid(int catalog, string entry);
string CatalogFieldValueGet(int catalog, string entry, string field, int player);
int UnitTypeGetCost(string type, int resource);
bool UnitTypeTestAttribute(string type, int attribute);

fixed PointGetX(point place);
fixed PointGetY(point place);
region RegionCircle(point centre, fixed radius);
unitfilter UnitFilterStr(string filters);
bool UnitFilterMatch(unit body, int player, unitfilter filter);
unitgroup UnitGroupAlliance(int player, int alliance, region area, unitfilter filter, int most);
int UnitGroupCount(unitgroup group, int which);
unit UnitGroupUnit(unitgroup group, int index);

bool UnitIsAlive(unit body);
int UnitGetTag(unit body);
int UnitGetOwner(unit body);
string UnitGetType(unit body);
point UnitGetPosition(unit body);
fixed UnitGetPropertyFixed(unit body, int property, bool current);
bool UnitTestPlane(unit body, int plane);
bool UnitTestState(unit body, int state);
bool UnitHasBehavior2(unit body, string behavior);
bool UnitAbilityExists(unit body, string ability);
bool UnitCheckAbilCmdState(unit body, abilcmd command, int state);

int UnitWeaponCount(unit body);
string UnitWeaponGet(unit body, int index);
fixed UnitWeaponRange(unit body, int index);
fixed UnitWeaponPeriod(unit body, int index);
fixed UnitWeaponDamage(unit body, int index, int attribute, bool maximum);
bool UnitWeaponsPlaneTest(unit body, int plane);

abilcmd AbilityCommand(string ability, int index);
order Order(abilcmd command);
order OrderTargetingUnit(abilcmd command, unit target);
order OrderTargetingPoint(abilcmd command, point target);
order OrderSetAutoCast(abilcmd command, bool on);
abilcmd OrderGetAbilityCommand(order given);
unit OrderGetTargetUnit(order given);
point OrderGetTargetPoint(order given);
order UnitOrder(unit body, int index);
bool UnitOrderHasAbil(unit body, string ability);
bool UnitOrderIsValid(unit body, order given);
bool UnitIssueOrder(unit body, order given, int queue);

trigger TriggerCreate(string function);
void TriggerAddEventTimePeriodic(trigger listener, fixed seconds, int clock);
void TriggerAddEventUnitStartedAttack(trigger listener, unitref who);
void TriggerAddEventUnitAbility(trigger listener, unitref who, abilcmd command, int stage, bool with_shared);
void TriggerAddEventDialogControl(trigger listener, int player, int control, int type);
unit EventUnit();
unit EventUnitTarget();
abilcmd EventUnitAbility();
int EventUnitAbilityStage();
int EventPlayer();
int EventDialogControl();

playergroup PlayerGroupAll();
playergroup PlayerGroupSingle(int player);
void UIDisplayMessage(playergroup players, int area, text message);
int DialogCreate(int width, int height, int anchor, int x, int y, bool modal);
void DialogSetVisible(int dialog, playergroup players, bool visible);
int DialogControlCreate(int dialog, int type);
int DialogControlGetDialog(int control);
void DialogControlSetSize(int control, playergroup players, int width, int height);
void DialogControlSetPosition(int control, playergroup players, int anchor, int x, int y);
void DialogControlSetVisible(int control, playergroup players, bool visible);
void DialogControlSetPropertyAsText(int control, int property, playergroup players, text value);
void DialogControlSetPropertyAsString(int control, int property, playergroup players, string value);
string DialogControlGetPropertyAsString(int control, int property, int player);
void DialogControlAddItem(int control, playergroup players, text item);
void DialogControlRemoveAllItems(int control, playergroup players);
void DialogControlSelectItem(int control, playergroup players, int index);
int DialogControlGetSelectedItem(int control, int player);
