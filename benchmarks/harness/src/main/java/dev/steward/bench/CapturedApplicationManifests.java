package dev.steward.bench;

import dev.steward.events.value.ApplicationName;
import dev.steward.events.value.ModelName;
import dev.steward.kubernetes.ResourceNames;
import dev.steward.sandbox.demo.ModelKubernetesObjectReader;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.NamespaceBuilder;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.ServiceAccount;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import io.fabric8.kubernetes.api.model.rbac.Role;
import io.fabric8.kubernetes.api.model.rbac.RoleBinding;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/**
 * The objects that Steward has made for one application, as one line of JSON each. The floor and the peer create
 * their objects from these, so all contenders create the same.
 */
record CapturedApplicationManifests(List<String> lines) {
    static final String OWNER = "app.kubernetes.io/managed-by";

    static CapturedApplicationManifests copy(
            KubernetesClient kubernetes, ModelName model, ApplicationName application, String owner) {
        var view = new ModelKubernetesObjectReader(kubernetes, model);
        String name = application.value();
        List<HasMetadata> objects = List.of(
                view.one(ServiceAccount.class, name),
                view.one(Role.class, name),
                view.one(RoleBinding.class, name),
                view.one(Secret.class, ResourceNames.configSecret(application)),
                view.one(Service.class, ResourceNames.headlessService(application)),
                view.one(Service.class, name),
                view.one(StatefulSet.class, name));
        var lines = new ArrayList<String>();
        for (HasMetadata object : objects) {
            var json = (ObjectNode) JsonMapper.shared()
                    .readTree(kubernetes.getKubernetesSerialization().asJson(object));
            json.remove("status");
            // The peer tells its two Services apart by this label.
            json.withObjectProperty("metadata")
                    .retain("name", "namespace", "labels", "annotations")
                    .withObjectProperty("labels")
                    .put("line", Integer.toString(lines.size()));
            if (object instanceof Service service
                    && !service.getSpec().getClusterIP().equals("None")) {
                json.withObjectProperty("spec").remove(List.of("clusterIP", "clusterIPs"));
            }
            lines.add(json.toString()
                    .replace("\"steward\"", '"' + owner + '"')
                    .replace('"' + model.value(), "\"%MODEL")
                    .replace('"' + name, "\"%NAME"));
        }
        return new CapturedApplicationManifests(lines);
    }

    static void createNamespaces(KubernetesClient kubernetes, List<String> models)
            throws InterruptedException, ExecutionException {
        ParallelBenchmarkTasks.runInParallel(
                models,
                model -> kubernetes
                        .resource(new NamespaceBuilder()
                                .withNewMetadata()
                                .withName(model)
                                .addToLabels("pod-security.kubernetes.io/enforce", "baseline")
                                .endMetadata()
                                .build())
                        .create());
    }

    /** Returns the model's name and the application's name for each application of each model. */
    static List<Map.Entry<String, String>> modelApplicationPairs(List<String> models, int applicationsEach) {
        return models.stream()
                .flatMap(model -> BenchmarkModelSet.applicationNames(applicationsEach).stream()
                        .map(name -> Map.entry(model, name)))
                .toList();
    }

    /** Creates the objects directly and does nothing else. This is the benchmark's floor. */
    void create(KubernetesClient kubernetes, List<String> models, int applicationsEach)
            throws InterruptedException, ExecutionException {
        createNamespaces(kubernetes, models);
        ParallelBenchmarkTasks.runInParallel(modelApplicationPairs(models, applicationsEach), pair -> {
            for (String line : lines) {
                HasMetadata object = kubernetes
                        .getKubernetesSerialization()
                        .unmarshal(line.replace("%MODEL", pair.getKey()).replace("%NAME", pair.getValue()));
                kubernetes.resource(object).create();
            }
        });
    }
}
