"""Registers the admins that draw on several apps."""

from django.contrib import admin

from accounts.models import Member
from banks.models import Transfer
from chat.models import Report
from chat.report_admin import ReportAdmin
from gorbclub.chat_rooms import HOSTS
from gorbclub.members.admin import ClubMemberAdmin
from gorbclub.statements.admin import TransferAdmin

admin.site.register(Member, ClubMemberAdmin)
admin.site.register(Report, ReportAdmin, hosts=HOSTS)
admin.site.register(Transfer, TransferAdmin)
