import pytest

ROWS = {
    "flask": (
        {
            "app/views.py": """
                bp = Blueprint("auth", __name__, url_prefix="/unused")
                @bp.route("/login", methods=["GET", "POST"])
                def login(): work()
                def health(): work()
            """,
            "app/main.py": """
                def create_app():
                    from . import views
                    app = Flask(__name__)
                    app.register_blueprint(views.bp, url_prefix="/auth")
                    app.add_url_rule("/health", view_func=views.health)
            """,
        },
        ["GET /health", "GET /auth/login", "POST /auth/login"],
    ),
    "fastapi": (
        {
            "app/views.py": """
                router = APIRouter(prefix="/users")
                @router.delete("/{id}")
                async def remove(id): work()
                @router.get(compute())
                def unknown(): work()
            """,
            "app/config.py": "class Settings:\n    API: str = '/api'\nsettings = Settings()",
            "app/main.py": """
                from app.views import router as users
                from app.config import settings
                api = APIRouter()
                api.include_router(users)
                app = FastAPI()
                app.include_router(api, prefix=f"{settings.API}/v1")
            """,
        },
        ["DELETE /api/v1/users/{id}", "GET /api/v1/users/…"],
    ),
    "django": (
        {
            "app/views.py": """
                def index(request): work()
                class Item(View):
                    def post(self, request): work()
                class Users(ViewSet):
                    def destroy(self, request): work()
            """,
            "app/urls.py": """
                from . import views
                router.register("users", views.Users)
                urlpatterns = [
                    path("", login_required(views.index)),
                    re_path(r"^item/(?P<pk>[0-9]+)/$", views.Item.as_view()),
                    path("api/", include(router.urls)),
                ]
            """,
            "site/urls.py": "urlpatterns = [path('shop/', include('app.urls'))]",
        },
        ["POST /shop/item/<pk>/", "DELETE /shop/api/users/<pk>/", "/shop/"],
    ),
    "a view set that urls.py does not name": (
        {
            "app/views.py": """
                class NoteViewSet(GenericViewSet):
                    @action(detail=False)
                    def check(self, request): work()
                    @action(["post"], detail=True, url_path="put-away")
                    def store(self, request, pk): work()
                router = DefaultRouter()
                router.register("notes", NoteViewSet)
            """,
            "app/urls.py": """
                from app.views import router
                urlpatterns = [path("api/", include(router.urls))]
                if settings.PREFIX:
                    urlpatterns = [path(settings.PREFIX, include(urlpatterns))]
            """,
        },
        ["GET /api/notes/check/", "POST /api/notes/<pk>/put-away/"],
    ),
    "commands": (
        {
            "pyproject.toml": "[project]\nname = 'app'\n[project.scripts]\nshop = 'app.views:main'",
            "app/views.py": """
                @click.group()
                def cli(): pass
                @cli.group()
                def db(): pass
                @db.command()
                def drop_all(): work()
                def main(): work()
                @typer_app.command("unlock")
                def other(): work()
            """,
        },
        ["db drop-all", "shop", "unlock"],
    ),
    "celery": (
        {
            "app/views.py": """
                @shared_task
                def first(): work()
                @celery.task(name="mail.send")
                def second(): work()
                @mock.patch("a.b")
                def neither(): work()
            """
        },
        ["first", "mail.send"],
    ),
}


@pytest.mark.parametrize(("files", "labels"), ROWS.values(), ids=ROWS)
def test_entry_points_reached(change, files, labels):
    views = files["app/views.py"].replace("\n", "\n" + " " * 16 + "from app.core import work\n", 1)
    before = files | {
        "app/__init__.py": "",
        "app/views.py": views,
        "app/core.py": "def work(): a()",
    }
    found = change(before, {"app/core.py": "def work(): b()"}, callers=True)
    assert [item.label for item in found.entry_points] == labels


def test_a_changed_management_command(change):
    path = "app/management/commands/unlock.py"
    source = "class Command(BaseCommand):\n    def handle(self): a()"
    found = change({path: source}, {path: source.replace("a()", "b()")}, callers=True)
    assert [(item.kind, item.label) for item in found.entry_points] == [("command", "unlock")]
