library: JAX-WS, RMI, Camel, AWS Lambda and Java tool servers
packages: (javax|jakarta).jws java.rmi org.apache.camel com.amazonaws.services.lambda org.springframework.ai dev.langchain4j
types:
  org.apache.camel.Exchange.(getIn|getMessage): org.apache.camel.Message
routes:
  - names: >
      javax.jws.WebMethod org.springframework.ai.tool.annotation.Tool dev.langchain4j.agent.tool.Tool
      org.springframework.boot.actuate.endpoint.annotation.(Read|Write|Delete)Operation
    hook: true
    inputs: true
  - {bases: java.rmi.server.UnicastRemoteObject javax.jws.<service>, hook: true, inputs: true}
sources:
  - names: javax.jws.WebParam org.springframework.ws.server.endpoint.annotation.RequestPayload org.apache.camel.Message.(getHeader|getHeaders|getBody)
  - names: com.amazonaws.services.lambda.runtime.events.APIGateway(ProxyRequest|V2HTTP)Event.get(Body|Headers|PathParameters|(|MultiValue)QueryStringParameters)
examples:
  - Reports.java: |
      import java.io.FileReader;
      import javax.jws.*;

      @WebService
      public class Reports {
          public void read(String name, int year) throws Exception {
              new FileReader("/srv/" + name); // expect: CWE-22
              new FileReader("/srv/" + year); // safe: CWE-22
          }

          private void load(String name) throws Exception {
              new FileReader("/srv/" + name); // safe: CWE-22
          }
      }
  - Archive.java: |
      import java.io.FileReader;
      import java.rmi.server.UnicastRemoteObject;

      public class Archive extends UnicastRemoteObject {
          public void read(String name) throws Exception {
              new FileReader("/srv/" + name); // expect: CWE-22
          }
      }
