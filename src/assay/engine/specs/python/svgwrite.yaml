library: svgwrite
packages: svgwrite
sanitizers:
  # A drawing is a tree of elements, whose text and attributes are escaped when it is written out.
  - {names: svgwrite.Drawing.tostring any.tostring, args: self, clears: xss, when: [{imported: svgwrite}]}
examples:
  - app.py: |
      import svgwrite
      from django.http import HttpResponse

      def badge(request):
          drawing = svgwrite.Drawing()
          label = request.GET["label"]
          drawing["aria-label"] = label
          HttpResponse(drawing.tostring(), content_type="image/svg+xml")  # safe: CWE-79
          HttpResponse(f"<svg><text>{label}</text></svg>", content_type="image/svg+xml")  # expect: CWE-79
