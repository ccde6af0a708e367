package dev.steward.cli.file;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.steward.events.codec.Json;
import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.value.ApplicationName;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CliInputReaderTest {
    private static final CliInputReader.Target TARGET = new CliInputReader.Target("shop", new ApplicationName("web"));
    private static final CliInputReader.Options APPLY = new CliInputReader.Options(TARGET, false, false, false);
    private static final CliInputReader.Options VALIDATE = new CliInputReader.Options(null, false, false, true);
    private static final String DEPLOYMENT = """
            apiVersion: apps/v1
            kind: Deployment
            metadata:
              name: web
              labels:
                app.kubernetes.io/version: "1"
            spec:
              replicas: 2
              template:
                spec:
                  containers:
                    - name: web
                      image: nginx
                      args: [a]
                      env:
                        - {name: A, value: "yes"}
                      resources: {limits: {cpu: 1, memory: 1Gi}}
            """;
    private static final String SECRET =
            "apiVersion: v1\nkind: Secret\nmetadata: {name: key}\nstringData:\n  password: hunter2\n";

    @TempDir
    Path folder;

    @Test
    void aFolderGivesItsFilesInTheOrderOfTheirNamesAndItsSubfoldersOnRequest() throws IOException {
        write("b.yml", configMap("b", ""));
        write("a.json", "{\"apiVersion\": \"v1\", \"kind\": \"ConfigMap\", \"metadata\": {\"name\": \"a\"}}");
        write("empty.yaml", "# switched off\n");
        write("README.md", "Not a manifest");
        write(".ci.yml", "stages: [test]");
        write("more/c.yaml", configMap("c", ""));

        assertThat(objects(read(APPLY, ""))).extracting(KubernetesObject::name).containsExactly("a", "b");
        assertThat(findings(read(APPLY, ""))).startsWith("more: notice: This subfolder is not read");
        assertThat(objects(read(new CliInputReader.Options(TARGET, false, true, false), "")))
                .extracting(KubernetesObject::name)
                .containsExactly("a", "b", "c");
    }

    @ParameterizedTest
    @CsvSource({
        "overlay, kubectl kustomize",
        "overlay/kustomization.yaml, kubectl kustomize",
        "chart, helm template",
        "chart/templates, helm template",
        "chart/templates/a.yaml, helm template",
        "copied.yaml, helm template"
    })
    void whatHasToBeRenderedIsRefusedWithTheCommand(String path, String command) throws IOException {
        write("overlay/kustomization.yaml", "resources: [a.yaml]");
        write("chart/Chart.yaml", "apiVersion: v2\nname: chart");
        write("chart/templates/a.yaml", configMap("a", ""));
        write("copied.yaml", configMap("{{ .Release.Name }}", ""));

        assertThat(read(APPLY, path))
                .singleElement()
                .isInstanceOf(ParsedCliInput.Fault.class)
                .asString()
                .contains(command);
    }

    @Test
    void aNamespaceAndHelmsTestAndUninstallHooksAreLeftOutAndOtherHooksAreNamed() throws IOException {
        write(
                "a.yaml",
                "{apiVersion: v1, kind: Namespace, metadata: {name: prod}}\n---\n"
                        + configMap("test", ", annotations: {helm.sh/hook: 'post-install, test-success'}")
                        + configMap("drop", ", annotations: {helm.sh/hook: pre-delete}")
                        + configMap("hook", ", annotations: {helm.sh/hook: 'pre-install,pre-rollback'}"));

        assertThat(objects(read(APPLY, "a.yaml")))
                .extracting(KubernetesObject::name)
                .containsExactly("hook");
        assertThat(findings(read(APPLY, "a.yaml")))
                .containsSubsequence(
                        ":1: notice: Namespace prod is left out",
                        "ConfigMap test is left out",
                        "ConfigMap drop is left out",
                        "pre-install");
    }

    @ParameterizedTest
    @ValueSource(strings = {", namespace: prod", ""})
    void aSingleNamespaceIsReplacedAlsoWhereARoleBindingNamesIt(String stated) throws IOException {
        write("a.yaml", """
                apiVersion: v1
                kind: ServiceAccount
                metadata: {name: web%s}
                ---
                apiVersion: rbac.authorization.k8s.io/v1
                kind: RoleBinding
                metadata: {name: web}
                subjects:
                - {kind: ServiceAccount, name: web, namespace: prod}
                - {kind: ServiceAccount, name: scraper, namespace: monitoring}
                """.formatted(stated));

        assertThat(Json.write(objects(read(APPLY, "a.yaml"))))
                .doesNotContain("prod")
                .contains("monitoring");
        assertThat(findings(read(APPLY, "a.yaml"))).contains("\"prod\" is replaced", "operator trusts");
    }

    @Test
    void severalNamespacesAreRefusedByName() throws IOException {
        write("a.yaml", configMap("a", ", namespace: east") + configMap("b", ", namespace: west"));

        assertThat(read(APPLY, "a.yaml")).singleElement().asString().containsSubsequence("a.yaml:7", "east", "west");
    }

    @Test
    void aSecretWithValuesNeedsTheOption() throws IOException {
        write("a.yaml", SECRET);

        assertThat(findings(read(APPLY, "a.yaml")))
                .startsWith("a.yaml:4: stringData:")
                .contains("--plain-secrets");
        assertThat(objects(read(new CliInputReader.Options(TARGET, true, false, false), "a.yaml"))
                        .getFirst()
                        .annotation(KubernetesObject.NOT_SECRET))
                .hasValue("true");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"hunter2", "*hunter2", "!hunter2!x y", "!!hunter2 [", "[hunter2]", "\"hunter2", "a: hunter2"})
    void noFaultQuotesASecretsValue(String value) throws IOException {
        write("a.yaml", SECRET.replace("hunter2", value));

        assertThat(findings(read(APPLY, "a.yaml"))).isNotEmpty().doesNotContain("hunter2");
    }

    @Test
    void anInputWithoutObjectsNeverBecomesAnApplication() throws IOException {
        write("empty.yaml", "---\n# nothing\n");
        write("good.yaml", DEPLOYMENT);
        write("model.yaml", "kind: Model\nname: shop\n");
        write("namespace.yaml", "apiVersion: v1\nkind: Namespace\nmetadata: {name: a}\n");
        write("app.yaml", "{kind: Application, model: shop, name: db, objectsFrom: [good.yaml, model.yaml]}");

        assertThat(List.of(
                        read(APPLY, "empty.yaml"),
                        read(APPLY, "good.yaml", "empty.yaml"),
                        read(APPLY, "model.yaml"),
                        read(APPLY, "namespace.yaml"),
                        read(VALIDATE, "app.yaml"),
                        CliInputReader.read(List.of(""), APPLY)))
                .allSatisfy(items -> assertThat(items)
                        .hasAtLeastOneElementOfType(ParsedCliInput.Fault.class)
                        .doesNotHaveAnyElementsOfTypes(ParsedCliInput.ApplicationDefinition.class));
    }

    @Test
    void aDefinitionTakesObjectsInlineAndFromPathsBesideIt() throws IOException {
        write("shop/web.yaml", DEPLOYMENT);
        write("shop/app.yaml", """
                kind: Application
                model: shop
                name: web
                restartToken: 0644
                objectsFrom: [.]
                objects:
                - {apiVersion: v1, kind: ConfigMap, metadata: {name: a}, immutable: yes}
                """);

        List<ParsedCliInput> items = read(VALIDATE, "shop");

        assertThat(items).hasExactlyElementsOfTypes(ParsedCliInput.ApplicationDefinition.class);
        assertThat(objects(items)).extracting(KubernetesObject::name).containsExactly("a", "web");
        assertThat(Json.write(items.getFirst())).contains("\"immutable\":true", "\"restartToken\":\"0644\"");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            apiVersion: apps/v1 | # none         | :2: apiVersion: is missing
            kind: Deployment    | kind: DEPLOYMENT | :2: kind: must be spelt Deployment
            version: "1"        | version: 1     | :6: metadata.labels.app.kubernetes.io/version: must be text
            replicas: 2         | replicas: 2000 | :8: spec.replicas: must be from 0 to 1000
            replicas: 2         | replcias: 2    | :8: spec.replcias: is not a known field of Deployment; did you mean replicas?
            replicas: 2         | paused: "no"   | :8: spec.paused: must be true or false
            [a]                 | a              | :14: spec.template.spec.containers[0].args: must be a list
            [a]                 | [a, ~]         | :14: spec.template.spec.containers[0].args[1]: is empty
            [a]                 | ["\\0"]        | :14: spec.template.spec.containers[0].args[0]: holds a NUL
            "yes"               | yes            | :16: spec.template.spec.containers[0].env[0].value: must be text; put it in quotes
            1Gi                 | 1GB            | :17: spec.template.spec.containers[0].resources.limits.memory: must be a quantity
            """)
    void aFaultIsNamedByFileLineAndField(String good, String bad, String message) throws IOException {
        write("a.yaml", DEPLOYMENT.replace(good, bad));

        assertThat(read(VALIDATE, "a.yaml"))
                .singleElement()
                .isInstanceOf(ParsedCliInput.Fault.class)
                .asString()
                .contains("a.yaml" + message);
    }

    @Test
    void aSyntaxFaultNamesItsLikelyCause() throws IOException {
        write("a.yaml", DEPLOYMENT.replace("apiVersion: ", "apiVersion:\u00A0"));
        write("b.json", "// settings\n{\n\"apiVersion\": \"v1\",\n\"kind\": \"ConfigMap\"}");

        assertThat(findings(read(VALIDATE, ""))).containsSubsequence("no-break space", "cannot begin with //");
    }

    @Test
    void anUnknownFieldOrKindDoesNotStopApply() throws IOException {
        write(
                "a.yaml",
                DEPLOYMENT.replace("replicas: 2", "replica: 2\n  fromTheFuture: 1")
                        + "---\n{apiVersion: cert-manager.io/v1, kind: Certificate, metadata: {name: a}}");

        assertThat(objects(read(APPLY, "a.yaml"))).hasSize(2);
        assertThat(findings(read(APPLY, "a.yaml"))).hasLineCount(3).contains("allowed-kinds");
    }

    @Test
    void anObjectThatIsStatedTwiceIsNamedWithBothPlaces() throws IOException {
        write("a.yaml", DEPLOYMENT);
        write("b.yaml", DEPLOYMENT);

        assertThat(findings(read(VALIDATE, "")))
                .isEqualTo("b.yaml:4: metadata.name: Deployment web is stated twice, first at a.yaml:1");
    }

    @Test
    void theLimitsOfAnEventCountAcrossFiles() throws IOException {
        write("large/a.yaml", configMap("a", ", annotations: {a: " + "x".repeat(200_000) + "}"));
        write("large/b.yaml", configMap("b", ", annotations: {a: " + "x".repeat(400_000) + "}"));
        write("values/a.yaml", configMap("a", ", finalizers: [" + "x,".repeat(11_000) + "]"));
        write("values/b.yaml", configMap("b", ", finalizers: [" + "x,".repeat(10_000) + "]"));
        write(
                "many.yaml",
                IntStream.range(0, 501).mapToObj(i -> configMap("a" + i, "")).collect(joining()));

        assertThat(findings(read(APPLY, "large"))).startsWith("large/b.yaml:1:").contains("limit is 524288");
        assertThat(findings(read(APPLY, "values")))
                .startsWith("values/a.yaml:1:")
                .contains("limit is 20000");
        assertThat(findings(read(APPLY, "many.yaml")))
                .startsWith("many.yaml:2001:")
                .contains("limit of 500");
    }

    @ParameterizedTest
    @CsvSource({"guestbook.yaml, 6", "online-boutique.yaml, 35", "podinfo.yaml, 24", "voting-app, 9"})
    void realApplicationsAreValidAsTheyAre(String name, int count) {
        Path path = Path.of("../../shared/real-applications", name);
        assumeTrue(Files.exists(path));

        assertThat(objects(CliInputReader.read(
                        List.of(path.toString()), new CliInputReader.Options(TARGET, false, false, true))))
                .hasSize(count);
    }

    private static String configMap(String name, String metadata) {
        return "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: " + name + metadata + "}\n---\n";
    }

    private static List<KubernetesObject> objects(List<ParsedCliInput> items) {
        CliInputFileParser.throwIfAnyFault(items);
        return ((ParsedCliInput.ApplicationDefinition) items.getLast())
                .desired()
                .specification()
                .objects();
    }

    private String findings(List<ParsedCliInput> items) {
        return items.stream()
                .filter(item -> item instanceof ParsedCliInput.Fault || item instanceof ParsedCliInput.Notice)
                .map(item -> item.toString().replace(folder + "/", ""))
                .collect(joining("\n"));
    }

    private List<ParsedCliInput> read(CliInputReader.Options options, String... paths) {
        return CliInputReader.read(
                Stream.of(paths).map(path -> folder.resolve(path).toString()).toList(), options);
    }

    private void write(String name, String text) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        Files.writeString(file, text);
    }
}
