package dev.steward.runtime.store;

import org.hibernate.boot.model.FunctionContributions;
import org.hibernate.boot.model.FunctionContributor;

/** Gives queries {@code is_among(value, array)}. Unlike Hibernate's own functions on arrays, it can use an index. */
public final class QueryFunctions implements FunctionContributor {
    @Override
    public void contributeFunctions(FunctionContributions functions) {
        functions
                .getFunctionRegistry()
                .registerPattern(
                        "is_among",
                        "(?1 = any(?2))",
                        functions.getTypeConfiguration().getBasicTypeForJavaType(Boolean.class));
    }
}
