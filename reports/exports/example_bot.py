import evochamber_presets as presets
