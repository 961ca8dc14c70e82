-- A build table from Evochamber, for Supreme Commander's Lua. It was not tested in the game.
--
-- A `state` has a number for each gauge that the tables name. Threat levels count from 0 for None to 7 for Severe.

-- BEGIN TABLES
AIunitData = {}
AImoodData = {}
AIattackData = {}
-- END TABLES

local comparisons = {
    ["Less Than"] = function(left, right) return left < right end,
    ["Less Than or Equal To"] = function(left, right) return left <= right end,
    ["Equal To"] = function(left, right) return left == right end,
    ["Not Equal To"] = function(left, right) return left ~= right end,
    ["Greater Than or Equal To"] = function(left, right) return left >= right end,
    ["Greater Than"] = function(left, right) return left > right end,
}

local function AllHold(thresholds, state)
    for _, threshold in ipairs(thresholds) do
        if not comparisons[threshold.Operator](state[threshold.Gauge] or 0, threshold.Value) then
            return false
        end
    end
    return true
end

local function AllAre(wanted, names, moods)
    for _, name in ipairs(names) do
        if moods[name] ~= wanted then
            return false
        end
    end
    return true
end

-- For each mood, whether it holds.
function ActiveMoods(state)
    local moods = {}
    for name, thresholds in pairs(AImoodData) do
        moods[name] = AllHold(thresholds, state)
    end
    return moods
end

-- A unit's weight in the draw of a builder at a kind of marker, when the side has `count` of it. 0 is not allowed.
function BuildWeight(unitCode, marker, count, state, moods)
    local entry = AIunitData[unitCode]
    if not entry or (entry.Limit >= 0 and count >= entry.Limit) then
        return 0
    end
    if entry.Special and not AllHold(entry.SpecialCondition, state) then
        return 0
    end
    for _, condition in ipairs(entry.Moods) do
        if AllAre(true, condition.Required, moods) and AllAre(false, condition.Excluded, moods) then
            return entry.Weight[marker]
        end
    end
    return 0
end
