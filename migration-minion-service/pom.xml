<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.steward</groupId>
    <artifactId>steward</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>migration-minion-service</artifactId>
  <description>Locks, validates and repoints agents during a migration</description>

  <dependencies>
    <dependency>
      <groupId>dev.steward</groupId>
      <artifactId>common-runtime</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.steward</groupId>
      <artifactId>common-kubernetes</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.steward</groupId>
      <artifactId>common-juju</artifactId>
    </dependency>
    <dependency>
      <groupId>io.github.resilience4j</groupId>
      <artifactId>resilience4j-ratelimiter</artifactId>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
    </dependency>
    <dependency>
      <groupId>net.jqwik</groupId>
      <artifactId>jqwik</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.springframework.boot</groupId>
        <artifactId>spring-boot-maven-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
