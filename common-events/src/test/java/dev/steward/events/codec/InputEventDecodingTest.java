package dev.steward.events.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.steward.events.EventLimits;
import dev.steward.events.InvalidEventException;
import dev.steward.events.MessageType;
import dev.steward.events.SampleEventPayloads;
import dev.steward.events.input.ApplicationRemoved;
import dev.steward.events.input.MigrationPhaseChanged;
import dev.steward.events.input.ModelDying;
import dev.steward.events.value.ApplicationName;
import dev.steward.events.value.ApplicationStorage;
import dev.steward.events.value.ModelStorage;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class InputEventDecodingTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            MODEL_DYING | "version":1,"forse":true | data.forse: is not a known field; the fields here are modelUuid, version, force,
            MODEL_DYING | "verison":1 | data.verison: is not a known field
            MODEL_DYING | "version":"x","forse":true | data.forse: is not a known field
            MODEL_DYING | "version":[1] | data.version: must be a whole number, not a list
            MODEL_DYING | "version":1,"force":{} | data.force: must be true or false, not an object
            MODEL_DYING | "version":1,"timeout":[] | data.timeout: must be a duration, not a list
            MODEL_DYING | "version":1,"storage":[] | data.storage: must be text, not a list
            MODEL_CREATED | "version":1,"name":"a","controller":1.10 | data.controller: must be an object in { }, not "1.10"
            APPLICATION_DESIRED | "version":1,"name":"db","podTemplate":{"a":[1e99999999999]} | data.podTemplate.a[0]: "1e99999999999" is out of range
            MODEL_DYING | "version":null | data.version: is missing
            MODEL_DYING | "version":0 | data.version: must be from 1 to 4503599627370496, not 0
            MODEL_DYING | "version":9007199254740992 | data.version: must be from 1 to 4503599627370496
            MODEL_DYING | "version":1e999999999 | data.version: "1e999999999" is out of range
            MODEL_DYING | "version":1e99999999999 | data.version: "1e99999999999" is out of range
            MODEL_DYING | "version":1.5 | data.version: must be a whole number, not "1.5"
            MODEL_DYING | "version":"1.000" | data.version: must be a whole number, not "1.000"
            MODEL_DYING | "version":1,"force":null,"force":true | data.force: is given twice
            MODEL_DYING | "version":1,"force":1 | data.force: "1" is not one of true, false
            MODEL_DYING | "version":1,"timeout":90 | data.timeout: "90" is not a duration with its unit
            MODEL_DYING | "version":1,"timeout":"P1M" | data.timeout: "P1M" is not a duration
            MODEL_DYING | "version":1,"timeout":"-PT5M" | data.timeout: must be from 0 to 365 days
            MODEL_DYING | "version":1,"timeout":"366d" | data.timeout: must be from 0 to 365 days
            MODEL_DYING | "version":1,"timeout":"99999999999999h" | data.timeout: "99999999999999h" is out of range
            MODEL_DYING | "version":1,"storage":"keep" | data.storage: "keep" is not one of destroy, release
            MODEL_DYING | "version":1,"storage":0 | data.storage: "0" is not one of destroy, release
            MODEL_CREATED | "version":1,"name":"Shop" | data.name: "Shop" is not a DNS label
            MODEL_CREATED | "version":1,"name":{"value":"shop"} | data.name: must be text, not an object
            MODEL_CREATED | "version":1,"name":"a","controller":"b" | data.controller: must be an object in { }, not "b"
            MODEL_RESOURCES_CHANGED | "version":1,"resources":[{"kind":"a"}] | data.resources[0].name: is missing
            MODEL_RESOURCES_CHANGED | "version":1,"resources":[{"kind":" ","name":"a"}] | data.resources[0].kind: is empty
            MODEL_RESOURCES_CHANGED | "version":1,"resources":[{"kind":"a\\u0000"}] | data.resources[0].kind: holds a NUL
            MODEL_RESOURCES_CHANGED | "version":1,"resources":[{"kind":"\\ud83d"}] | data.resources[0].kind: holds a NUL character or half
            MODEL_RESOURCES_CHANGED | "version":1,"resources":[null] | data.resources[0]: null is allowed only
            MODEL_RESOURCES_CHANGED | "version":1,"resources":{} | data.resources: must be a list in [ ], not an object
            APPLICATION_SCALED | "version":1,"name":"db" | data.scale: is missing
            APPLICATION_SCALED | "version":1,"name":"db","scale":"" | data.scale: must be a whole number
            APPLICATION_SCALED | "version":1,"name":"db","scale":-1 | data.scale: must be from 0 to 1000, not -1
            APPLICATION_SCALED | "version":1,"name":"db","scale":4294967297 | data.scale: "4294967297" is out of range
            APPLICATION_DESIRED | "version":1,"name":"db","statusOnly":true,"@JsonUnwrapped/4":{"statusOnly":true} | data.@JsonUnwrapped/4: is not a known field
            APPLICATION_DESIRED | "version":1,"name":"db","specification":{} | data.specification: is not a known field
            MIGRATION_PHASE_CHANGED | "version":1,"migrationId":"m","phase":"SUCCESS" | data.target: is missing, and SUCCESS needs it
            MIGRATION_PHASE_CHANGED | "version":1,"migrationId":"a/b","phase":"NONE" | data.migrationId: "a/b" is not a migration id
            """)
    void badDataIsRefusedWithItsFieldAndCause(MessageType type, String fields, String message) {
        assertThatThrownBy(() -> JsonEventFixtures.decodeForModel(type, fields))
                .isInstanceOf(InvalidEventException.class)
                .hasMessageStartingWith(message);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"\"90s\"", "\"1m30s\"", "\"1m 30s\"", "\"1.5m\"", "\"90000ms\"", "\"0h1m30s\"", "\"PT1M30S\""})
    void aDurationMayBeSpelledInManyWays(String timeout) {
        assertThat(dying("\"timeout\":" + timeout).timeout()).isEqualTo(Duration.ofSeconds(90));
    }

    @Test
    void aDurationOfZeroNeedsNoUnit() {
        assertThat(dying("\"timeout\":0").timeout()).isZero();
        assertThat(dying("\"timeout\":\"0\"").timeout()).isZero();
    }

    @Test
    void quotedNumbersAndAnyLetterCaseAreAccepted() {
        String typed = """
                {"version":"3","modelUuid":"3F0C1E52-7A41-4D0B-9C55-1B2A6D8E9F10","force":"True","storage":"DESTROY","resourcesVersion":2.0}""";

        assertThat(JsonEventFixtures.decode(MessageType.MODEL_DYING, typed))
                .isEqualTo(new ModelDying(SampleEventPayloads.MODEL, 3, true, null, ModelStorage.DESTROY, 2L));
    }

    @Test
    void nullMeansAbsentAndAbsentIsTheSafeChoice() {
        assertThat(dying("\"force\":null,\"storage\":null"))
                .isEqualTo(new ModelDying(SampleEventPayloads.MODEL, 1, false, null, null, null));
        assertThat(JsonEventFixtures.decodeForModel(MessageType.APPLICATION_REMOVED, "\"version\":1,\"name\":\"db\""))
                .isEqualTo(new ApplicationRemoved(
                        SampleEventPayloads.MODEL, new ApplicationName("db"), 1, ApplicationStorage.KEEP));
    }

    @ParameterizedTest
    @ValueSource(strings = {"NONE", "ABORT", "abortdone"})
    void noneAndTheAbortPhasesNeedNoTarget(String phase) {
        var event = (MigrationPhaseChanged) JsonEventFixtures.decodeForModel(
                MessageType.MIGRATION_PHASE_CHANGED, "\"version\":1,\"migrationId\":\"m\",\"phase\":\"" + phase + "\"");

        assertThat(event.phase().name()).isEqualToIgnoringCase(phase);
        assertThat(event.agents()).isEmpty();
    }

    @Test
    void aRefusalIsOneShortPrintableLineWhateverTheFieldIsCalled() {
        assertThatThrownBy(() -> dying("\"\\u001b[2J\\n" + "x".repeat(10_000) + "\":1"))
                .message()
                .hasSizeLessThan(1000)
                .doesNotContainPattern("\\p{Cc}")
                .contains("...: is not a known field");
    }

    @Test
    void theNumberOfJsonValuesIsLimited() {
        String resources = "\"version\":1,\"resources\":[" + "{},".repeat(EventLimits.VALUES) + "{}]";

        assertThatThrownBy(() -> JsonEventFixtures.decodeForModel(MessageType.MODEL_RESOURCES_CHANGED, resources))
                .hasMessage("data: has 20005 JSON values; the limit is 20000");
    }

    private static ModelDying dying(String fields) {
        return (ModelDying) JsonEventFixtures.decodeForModel(MessageType.MODEL_DYING, "\"version\":1," + fields);
    }
}
