import uuid

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0001_initial"),
        ("procedures", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Case",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("log_length", models.PositiveIntegerField(default=0, editable=False)),
                ("log_head", models.CharField(default="", editable=False, max_length=64)),
                (
                    "unit",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="cases", to="accounts.unit"
                    ),
                ),
                ("year", models.PositiveSmallIntegerField()),
                ("serial", models.PositiveIntegerField()),
                (
                    "version",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="cases",
                        to="procedures.procedureversion",
                    ),
                ),
                ("applicant", models.CharField(max_length=200)),
                ("folded", models.TextField()),
                ("received", models.DateField(null=True)),
                ("due", models.DateField(null=True)),
                (
                    "owner",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="cases",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("new", "Ikke startet"),
                            ("assessing", "Til vurdering"),
                            ("on_hold", "På vent"),
                            ("recommended", "Til vedtak"),
                            ("closed", "Avsluttet"),
                            ("disposed", "Kassert"),
                        ],
                        default="new",
                        max_length=20,
                    ),
                ),
                ("held_until", models.DateField(null=True)),
                (
                    "follows",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="followed_by",
                        to="cases.case",
                    ),
                ),
                ("invented", models.BooleanField(default=False)),
                ("documents_checksum", models.CharField(default="", max_length=64)),
                ("next_passage", models.PositiveIntegerField(default=2)),
            ],
            options={
                "indexes": [
                    models.Index(fields=["unit", "state", "due"], name="cases_case_unit_id_2a2303_idx"),
                    models.Index(fields=["owner", "state", "due"], name="cases_case_owner_i_123db8_idx"),
                    models.Index(fields=["unit", "folded", "id"], name="cases_case_unit_id_bf1b97_idx"),
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("unit", "year", "serial"), name="one_case_to_a_number")
                ],
            },
        ),
        migrations.CreateModel(
            name="Document",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                (
                    "case",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="%(class)ss", to="cases.case"
                    ),
                ),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("name", models.TextField()),
                ("media_type", models.CharField(max_length=100)),
                ("path", models.CharField(max_length=200)),
                ("sha256", models.CharField(db_index=True, max_length=64)),
                ("first_passage", models.PositiveIntegerField()),
                ("blocks", models.TextField()),
                ("wholly_read", models.BooleanField()),
                ("notices", models.JSONField(default=list)),
                ("unread", models.TextField(default="")),
            ],
            options={
                "ordering": ["first_passage"],
            },
        ),
        migrations.CreateModel(
            name="Recusal",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                (
                    "case",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="%(class)ss", to="cases.case"
                    ),
                ),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
                ("reasons", models.TextField()),
                ("voids_approvals", models.BooleanField()),
            ],
            options={
                "ordering": ["at"],
            },
        ),
        migrations.CreateModel(
            name="Job",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "case",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="jobs", to="cases.case"
                    ),
                ),
                ("step_id", models.CharField(max_length=40)),
                ("position", models.PositiveSmallIntegerField()),
                ("earlier", models.CharField(default="", max_length=20)),
                ("inputs", models.CharField(max_length=64)),
                ("choice", models.TextField(default="")),
                ("leads", models.BooleanField(default=False)),
                ("due", models.DateTimeField()),
                (
                    "status",
                    models.CharField(
                        choices=[("queued", "Queued"), ("paused", "Paused"), ("failed", "Failed")],
                        default="queued",
                        max_length=10,
                    ),
                ),
                ("trouble", models.TextField(default="")),
                ("lease", models.UUIDField(null=True)),
                ("leased_until", models.DateTimeField(null=True)),
                ("claims", models.PositiveSmallIntegerField(default=0)),
            ],
            options={
                "indexes": [models.Index(fields=["status", "due"], name="cases_job_status_eb7281_idx")],
                "constraints": [models.UniqueConstraint(fields=("case", "step_id"), name="one_job_to_a_step")],
            },
        ),
        migrations.CreateModel(
            name="Proposal",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                (
                    "case",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="%(class)ss", to="cases.case"
                    ),
                ),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "version",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="procedures.procedureversion"
                    ),
                ),
                ("step_id", models.CharField(max_length=40)),
                ("inputs", models.CharField(max_length=64)),
                (
                    "outcome",
                    models.CharField(
                        choices=[
                            ("met", "Oppfylt"),
                            ("not_met", "Ikke oppfylt"),
                            ("missing_information", "Mangler opplysninger"),
                            ("not_applicable", "Ikke aktuelt"),
                        ],
                        default="",
                        max_length=20,
                    ),
                ),
                ("fault", models.CharField(default="", max_length=30)),
                ("made_by", models.TextField(default="")),
                ("second_reader_agrees", models.BooleanField(null=True)),
                ("prose_digest", models.CharField(max_length=64)),
            ],
            options={
                "ordering": ["at"],
            },
        ),
        migrations.CreateModel(
            name="Prose",
            fields=[
                (
                    "case",
                    models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name="+", to="cases.case"),
                ),
                (
                    "proposal",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="prose",
                        serialize=False,
                        to="cases.proposal",
                    ),
                ),
                ("grounded", models.TextField()),
                ("salt", models.CharField(max_length=32)),
            ],
        ),
        migrations.CreateModel(
            name="Exchange",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                (
                    "case",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="%(class)ss", to="cases.case"
                    ),
                ),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("position", models.PositiveSmallIntegerField()),
                ("model", models.TextField()),
                ("sent", models.TextField()),
                ("received", models.TextField()),
            ],
            options={
                "ordering": ["at"],
            },
        ),
        migrations.CreateModel(
            name="Approval",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                (
                    "case",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="%(class)ss", to="cases.case"
                    ),
                ),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "version",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="procedures.procedureversion"
                    ),
                ),
                ("step_id", models.CharField(max_length=40)),
                ("inputs", models.CharField(max_length=64)),
                (
                    "by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "outcome",
                    models.CharField(
                        choices=[
                            ("met", "Oppfylt"),
                            ("not_met", "Ikke oppfylt"),
                            ("missing_information", "Mangler opplysninger"),
                            ("not_applicable", "Ikke aktuelt"),
                        ],
                        max_length=20,
                    ),
                ),
                ("reasons", models.TextField(default="")),
                ("corrected", models.JSONField(default=dict)),
                ("calculation", models.TextField(default="")),
                (
                    "proposal",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="cases.proposal"
                    ),
                ),
                ("overrides", models.BooleanField(default=False)),
                ("screen", models.JSONField()),
            ],
            options={
                "ordering": ["at"],
                "indexes": [
                    models.Index(fields=["version", "at"], name="cases_appro_version_751570_idx"),
                    models.Index(
                        condition=models.Q(("overrides", True)), fields=["version", "at"], name="overrides_by_version"
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Recommendation",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                (
                    "case",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="%(class)ss", to="cases.case"
                    ),
                ),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "verdict",
                    models.CharField(
                        choices=[
                            ("granted", "Innvilget"),
                            ("partly_granted", "Delvis innvilget"),
                            ("refused", "Avslag"),
                            ("dismissed", "Avvist"),
                            ("withdrawn", "Trukket"),
                        ],
                        max_length=20,
                    ),
                ),
                ("amount", models.DecimalField(decimal_places=2, max_digits=14, null=True)),
                ("duration", models.TextField(default="")),
                ("conditions", models.TextField(default="")),
                ("reasons", models.TextField(default="")),
                ("rests_on", models.CharField(max_length=64)),
            ],
            options={
                "ordering": ["at"],
            },
        ),
        migrations.CreateModel(
            name="SendBack",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                (
                    "case",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="%(class)ss", to="cases.case"
                    ),
                ),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "recommendation",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT, related_name="send_back", to="cases.recommendation"
                    ),
                ),
                ("comment", models.TextField(default="")),
                ("step_comments", models.JSONField(default=dict)),
            ],
            options={
                "ordering": ["at"],
            },
        ),
        migrations.CreateModel(
            name="Decision",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                (
                    "case",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="%(class)ss", to="cases.case"
                    ),
                ),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "verdict",
                    models.CharField(
                        choices=[
                            ("granted", "Innvilget"),
                            ("partly_granted", "Delvis innvilget"),
                            ("refused", "Avslag"),
                            ("dismissed", "Avvist"),
                            ("withdrawn", "Trukket"),
                        ],
                        max_length=20,
                    ),
                ),
                (
                    "recommendation",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="decision",
                        to="cases.recommendation",
                    ),
                ),
                ("note", models.TextField(default="")),
            ],
            options={
                "ordering": ["at"],
                "constraints": [models.UniqueConstraint(fields=("case",), name="one_decision_to_a_case")],
            },
        ),
    ]
