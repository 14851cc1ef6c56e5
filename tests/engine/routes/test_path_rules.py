import pytest

from tests import labelled

CONTROLLER = """
    <?php
    use Symfony\\Component\\Routing\\Attribute\\Route;

    class Shop {
        #[Route('/admin/login', methods: ['GET'])] function door() {}
        #[Route('/admin/stock', methods: ['POST'])] function stock() {}
        #[Route('/en/orders/{id}', methods: ['GET'])] function order() {}
        #[Route('/reviews', methods: ['GET'])] function reviews() {}
        #[Route('/reviews', methods: ['POST'])] function review() {}
    }
"""
PAGES = {
    "src/app/(shop)/orders/[id]/route.ts": "export async function DELETE(request) {}",
    "src/app/api/stock/route.ts": "export async function POST(request) {}",
}
DOOR = """
    import { NextResponse } from "next/server";
    export function middleware(request) {
      if (!request.cookies.get("session")) return NextResponse.redirect(new URL("/login", request.url));
      return NextResponse.next();
    }
"""


def guarded(files):
    rows = labelled.analyse(files).entry_points
    return {f"{row.method} {row.route}": row.authentication for row in rows if row.authentication}


def test_the_first_access_rule_that_fits_guards_a_route():
    assert guarded({"src/Shop.php": CONTROLLER, "config/packages/security.yaml": """
        security:
            role_hierarchy: !php/const App\\Roles::ALL
            access_control:
                - { path: ^/admin/login$, roles: PUBLIC_ACCESS }
                - { path: ^/admin, roles: PUBLIC_ACCESS, ips: [127.0.0.1] }
                - { path: ^/(admin|staff), roles: [ROLE_ADMIN] }
                - { path: '^/[a-z]{2}/orders/', roles: ROLE_USER }
                - { path: ^/reviews, roles: IS_AUTHENTICATED_FULLY, methods: [POST] }
    """}) == {
        "POST /admin/stock": ("access_control: ROLE_ADMIN",),
        "GET /en/orders/{id}": ("access_control: ROLE_USER",),
        "POST /reviews": ("access_control: IS_AUTHENTICATED_FULLY",),
    }  # fmt: skip


@pytest.mark.parametrize("text", ["", "security: [", "security: off", "security: {access_control: [a, {path: ^/b}]}"])
def test_a_security_file_without_usable_rules_guards_nothing(text):
    assert guarded({"src/Shop.php": CONTROLLER, "config/packages/security.yaml": text}) == {}


@pytest.mark.parametrize(
    ("matcher", "methods"),
    [
        ("", {"DELETE", "POST"}),
        ('matcher: ["/orders/:path*", "/api"]', {"DELETE"}),
        ('matcher: "/api/stock"', {"POST"}),
        ('matcher: ["/((?!api|_next/static|favicon.ico).*)"]', {"DELETE"}),
    ],
)
def test_middleware_guards_the_paths_that_it_matches(matcher, methods):
    files = PAGES | {"src/middleware.ts": f"{DOOR}export const config = {{ {matcher} }};"}
    assert {route.split()[0] for route in guarded(files)} == methods


@pytest.mark.parametrize(
    "text",
    [
        'export { default } from "next-auth/middleware";',
        'import { withAuth } from "next-auth/middleware"; export default withAuth({ pages: {} });',
    ],
)
def test_a_librarys_middleware_guards(text):
    assert len(guarded(PAGES | {"src/middleware.ts": text})) == 2


def test_middleware_that_refuses_nobody_or_is_another_applications_guards_nothing():
    assert guarded(PAGES | {"src/middleware.ts": "export function middleware(request) { log(request.url); }"}) == {}
    assert guarded(PAGES | {"admin/middleware.ts": DOOR}) == {}
