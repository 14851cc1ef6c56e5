library: Bean Validation
packages: (javax|jakarta).validation
sanitizers:
  - {names: javax.validation.constraints.(Digits|Pattern) org.hibernate.validator.constraints.UUID, clears: all, unless: [{arg: regexp, matches: '(?<!\\)\.[*+{]|\[\^|\\S'}]}
sinks:
  # A violation's message is an expression language template.
  - {names: javax.validation.ConstraintValidatorContext.buildConstraintViolationWithTemplate, threat: template-injection}
examples:
  - Reports.java: |
      import jakarta.validation.constraints.Pattern;
      import org.springframework.web.bind.annotation.*;

      class Reports {
          @GetMapping("/report")
          void show(@RequestParam @Pattern(regexp = "[a-z]+") String kind, @RequestParam String name) throws Exception {
              new java.io.FileReader("/reports/" + kind); // safe: CWE-22
              new java.io.FileReader("/reports/" + name); // expect: CWE-22
          }
      }
