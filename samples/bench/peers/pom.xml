<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>dev.tenon.peers</groupId>
  <artifactId>peers</artifactId>
  <version>1</version>
  <packaging>pom</packaging>
  <description>The servers that Tenon is measured against. They inherit nothing, so each has its makers' defaults.</description>

  <modules>
    <module>floor</module>
    <module>sdk</module>
    <module>quarkus</module>
    <module>quarkus-http</module>
    <module>spring</module>
    <module>spring-http</module>
    <module>starter</module>
  </modules>
</project>
