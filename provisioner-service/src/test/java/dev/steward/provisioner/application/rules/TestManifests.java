package dev.steward.provisioner.application.rules;

import dev.steward.events.codec.Json;
import dev.steward.events.input.ApplicationDesired;
import dev.steward.events.spec.ObjectRef;
import dev.steward.events.spec.Specification;
import dev.steward.provisioner.kinds.WorkloadKindHandler;
import java.util.Map;

/** Manifests for the rules' tests. They are JSON with single quotes. */
final class TestManifests {
    static final ObjectRef WEB = new ObjectRef("apps", "Deployment", "web");
    static final String SETTINGS = object("v1", "ConfigMap", "settings", "'data': {'a': '1'}");

    private TestManifests() {}

    static String object(String apiVersion, String kind, String name, String fields) {
        return "{'apiVersion': '%s', 'kind': '%s', 'metadata': {'name': '%s'}, %s}"
                .formatted(apiVersion, kind, name, fields);
    }

    /** Returns a template whose pod has one container and these further fields. */
    static String template(String image, String podFields) {
        return "'template': {'metadata': {'labels': {'app': 'a'}}, 'spec': {%s 'containers': [{'name': 'c', 'image': '%s'}]}}"
                .formatted(podFields, image);
    }

    static String deployment(String name, String image, String specFields) {
        return object(
                "apps/v1",
                "Deployment",
                name,
                "'spec': {%s 'selector': {'matchLabels': {'app': 'a'}}, %s}"
                        .formatted(specFields, template(image, "")));
    }

    static ApplicationDesired desired(long version, String... objects) {
        String json = "{'objects': [" + String.join(",", objects) + "]}";
        return new ApplicationDesired(
                SampleApplicationEvents.MODEL,
                SampleApplicationEvents.DB,
                version,
                null,
                Json.read(json.replace('\'', '"'), Specification.class));
    }

    /** Returns an application that runs these objects, with each workload rolled out. */
    static ApplicationFixture running(String... objects) {
        return rolledOut(new ApplicationFixture(desired(1, objects)));
    }

    static ApplicationFixture change(ApplicationFixture app, String... objects) {
        return app.send(desired(app.events.version() + 1, objects));
    }

    static ApplicationFixture rolledOut(ApplicationFixture app) {
        app.live.replaceAll((ref, object) -> {
            int replicas = WorkloadKindHandler.replicas(object);
            return ref.group().equals("apps")
                    ? object.with(
                            Map.of(
                                    "observedGeneration",
                                    1,
                                    "replicas",
                                    replicas,
                                    "updatedReplicas",
                                    replicas,
                                    "availableReplicas",
                                    replicas),
                            "status")
                    : object;
        });
        return app;
    }

    static String job(String name, String specFields) {
        return object("batch/v1", "Job", name, "'spec': {%s %s}".formatted(specFields, template("job:1", "")));
    }

    static String cronJob(String name, String specFields) {
        return object(
                "batch/v1",
                "CronJob",
                name,
                "'spec': {%s 'schedule': '@daily', 'jobTemplate': {'spec': {%s}}}"
                        .formatted(specFields, template("cron:1", "")));
    }
}
