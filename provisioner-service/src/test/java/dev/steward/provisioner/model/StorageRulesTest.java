package dev.steward.provisioner.model;

import static dev.steward.provisioner.model.Scene.act;
import static dev.steward.provisioner.model.Scene.size;
import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.report.Filesystem;
import java.math.BigInteger;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StorageRulesTest {
    private final Scene scene = new Scene(1);

    @BeforeEach
    void deployStorage() {
        scene.templates.add(new Sighting.Template("data", size("1Gi"), null, List.of("ReadWriteOnce")));
    }

    @ParameterizedTest
    @CsvSource({
        "1Ki, 1024",
        "1k, 1000",
        "1.5Gi, 1610612736",
        "0.0001Ki, 1",
        "2E, 2000000000000000000",
        "1000000, 1000000"
    })
    void sizesAreReadAsKubernetesReadsThem(String text, BigInteger bytes) {
        assertThat(size(text).bytes()).isEqualTo(bytes);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"name": "data", "size": "512Mi"}                               | data: size cannot shrink
            {"name": "data", "size": "1Gi", "storageClass": "fast"}         | data: storageClass
            {"name": "data", "size": "1Gi", "accessMode": "ReadWriteMany"}  | data: accessMode
            {"name": "data", "size": "1Gi"}, {"name": "logs", "size": "1Gi"} | logs: it cannot be added
            ''                                                              | data: it cannot be dropped
            """)
    void whatCannotChangeIsNamedWhileTrustAndScaleGoOn(String storage, String message) {
        scene.want("\"trust\": true, \"storage\": [" + storage + "]").send(Given.scaled(3, 2));
        scene.part(Part.STATEFUL_SET, Presence.OUTDATED).part(Part.SERVICE, Presence.OUTDATED);

        assertThat(scene.next()).isEqualTo(act(new Action.Put(Part.CLUSTER_ROLE_BINDING)));
        assertThat(scene.part(Part.CLUSTER_ROLE_BINDING, Presence.CURRENT).next())
                .isEqualTo(act(new Action.Scale(2)));
        scene.replicas = 2;
        assertThat(scene.told().message()).contains(message);
    }

    @Test
    void anotherSpellingIsNoChange() {
        scene.claim(0, false)
                .want("\"storage\": [{\"name\": \"data\", \"size\": \"1024Mi\", \"accessMode\": \"ReadWriteOnce\"}]");
        assertThat(scene.told().reason()).isNull();
    }

    @Test
    void onlyBoundClaimsOfWantedUnitsGrow() {
        var small = new Sighting.Room(size("1Gi"), Size.ZERO, Size.ZERO, false);
        wantSize("2Gi")
                .claim(0, false)
                .claim(0, false, Filesystem.Status.PENDING, small)
                .claim(1, false);
        assertThat(scene.next()).isEqualTo(act(new Action.GrowClaim("data-db-0", "2Gi")));
    }

    @ParameterizedTest
    @CsvSource(nullValues = "-", textBlock = """
            2Gi, 1Gi, 1Gi, -,   true,  StorageFixed
            2Gi, 2Gi, 1Gi, 2Gi, false, StorageGrowing
            2Gi, 2Gi, 2Gi, 2Gi, false, -
            1Gi, 2Gi, 2Gi, 2Gi, false, StorageFixed
            1Gi, 2Gi, 2Gi, -,   false, -
            2Gi, 1Gi, 9Gi, -,   true,  -
            """)
    void aClaimIsJudgedByWhatItHasAndWhoAskedForIt(
            String wanted, String requested, String capacity, String grownTo, boolean fixed, String reason) {
        var room =
                new Sighting.Room(size(requested), size(capacity), grownTo == null ? Size.ZERO : size(grownTo), fixed);
        assertThat(wantSize(wanted)
                        .claim(0, false, Filesystem.Status.ATTACHED, room)
                        .told()
                        .reason())
                .isEqualTo(reason);
    }

    private Scene wantSize(String size) {
        return scene.want("\"storage\": [{\"name\": \"data\", \"size\": \"" + size + "\"}]");
    }
}
