package dev.steward.system.support;

/** Specifications of applications for tests, as JSON. */
public final class SampleApplicationSpecs {
    public static final String PLAIN = with("");
    public static final String WITH_STORAGE = """
            {"containers": [{"name": "main", "image": "example:1", "mounts": {"data": "/data"}}],
             "storage": [{"name": "data", "size": "1Gi"}]}
            """;

    private SampleApplicationSpecs() {}

    /** Returns a specification with one container and these further fields. */
    public static String with(String fields) {
        return "{\"containers\": [{\"name\": \"main\", \"image\": \"example:1\"}]"
                + (fields.isEmpty() ? "" : ", " + fields) + "}";
    }

    /** Returns a specification whose only container has these fields besides its name. */
    public static String container(String fields) {
        return "{\"containers\": [{\"name\": \"main\", " + fields + "}]}";
    }
}
