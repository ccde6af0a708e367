package dev.steward.events.spec;

import dev.steward.events.value.JsonEnum;

/** Says whether the pods of other models may reach a model's pods. */
public enum ModelNetwork implements JsonEnum {
    ISOLATED,
    OPEN
}
